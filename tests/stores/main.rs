//! One behaviour suite, run on every store against real servers.
//!
//! Each database is started for its first test and stopped after its last: in a container when a
//! Docker engine answers, and by `scripts/databases` otherwise. The standard harness cannot stop
//! anything after a test, hence this `main`. Filters work as usual: `cargo test --test stores redis`.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod probe;
mod rig;
#[path = "../../src/stores.rs"]
mod stores;
#[path = "../../src/wiring/system_time.rs"]
mod system_time;

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};

use crate::cases::{
    catalogue, clocks, durability, failures, games, hosted, marks, model, retries, rights, servers,
    start, statistics, transfer, upgrade, urls,
};
use crate::rig::{Database, Kind, Rig};

/// What a case asks of a store.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Needs {
    Nothing,
    /// Data that outlives a process.
    Durability,
    /// A server, reached over a connection.
    Network,
    /// A server that no other test is using.
    Solitude,
}

macro_rules! cases {
    ($($needs:ident: $($case:path),+;)+) => {
        [$($((Needs::$needs, stringify!($case), $case as fn(&Rig))),+),+]
    };
}

fn main() -> ExitCode {
    let cases = cases! {
        Nothing:
            statistics::totals_are_the_sum_of_every_writer,
            statistics::a_repeated_or_late_write_changes_nothing,
            statistics::concurrent_writers_lose_nothing,
            statistics::a_day_is_the_sum_of_its_writers,
            statistics::a_running_writer_is_in_every_read_whether_it_ends_or_is_killed,
            statistics::a_writer_that_comes_again_on_another_day_counts_on_its_first,
            statistics::servers_that_race_with_the_same_requests_count_each_once,
            games::every_field_of_an_event_comes_back,
            games::an_append_must_name_the_last_event,
            games::a_move_at_expiry_either_saves_its_game_or_is_refused,
            games::one_of_many_racing_appends_wins,
            games::the_feed_reports_every_change_and_no_idle_game,
            games::idle_games_can_be_found_and_deleted,
            games::a_long_game_is_read_whole,
            marks::each_list_keeps_the_last_time_of_each_name,
            catalogue::each_section_has_its_games_in_order,
            transfer::a_store_comes_back_whole_and_nothing_is_overwritten,
            model::the_page_is_current;
        Durability:
            start::servers_that_start_together_share_one_schema,
            start::a_newer_format_is_refused,
            upgrade::format_1_opens_whole_after_killed_and_racing_upgrades,
            upgrade::a_server_completes_a_catalogue_that_was_left_half_way,
            upgrade::format_2_opens_whole,
            upgrade::names_of_format_2_are_found_before_and_after_they_get_new_keys,
            upgrade::a_game_that_ends_or_is_deleted_first_leaves_no_key_of_format_2,
            upgrade::an_earlier_format_is_read_and_exported_as_it_is,
            upgrade::a_released_backup_is_imported_whole_and_exported_again,
            transfer::a_game_in_play_goes_on_after_a_move_there_and_back,
            transfer::a_deleted_game_stays_deleted_whichever_way_it_is_copied,
            transfer::a_copy_onto_itself_is_refused_by_any_name,
            transfer::a_command_that_reads_creates_no_store,
            clocks::an_outage_of_the_store_is_not_charged,
            clocks::time_without_any_server_is_not_charged_and_time_with_one_is,
            clocks::the_stop_for_an_upgrade_is_not_charged,
            clocks::an_import_that_changes_no_game_gives_no_time_back,
            clocks::time_between_a_backup_and_its_restore_is_not_charged,
            start::namespaces_are_kept_apart,
            model::the_database_matches_its_page,
            model::a_database_that_is_built_from_its_page_matches_it_too,
            retries::a_repeat_on_any_server_gets_the_same_answer_and_adds_nothing,
            retries::a_repeat_counts_once_through_an_outage_and_kill_9,
            servers::two_servers_count_each_board_once,
            servers::a_stored_count_survives_kill_9,
            servers::the_command_line_counts_and_reads,
            hosted::two_servers_serve_one_game,
            hosted::another_server_replays_drops_and_their_undo,
            hosted::another_server_replays_a_withdrawn_request_and_a_cancellation,
            hosted::one_of_two_racing_moves_wins,
            hosted::answered_moves_survive_kill_9,
            hosted::a_watcher_sees_moves_made_on_another_server,
            hosted::a_restore_corrupts_no_game,
            hosted::what_the_arbiter_does_holds_on_every_server,
            failures::a_wiped_store_stores_nothing_more,
            failures::counts_are_held_through_a_freeze_and_stored_once,
            failures::held_counts_outlive_kill_9_and_are_stored_once,
            failures::an_idle_server_stores_again_what_a_restore_took,
            failures::sigterm_stores_what_is_held;
        Network:
            start::a_wrong_password_stops_the_start,
            start::a_server_waits_for_a_database_that_is_still_starting,
            start::tls_is_used_and_the_certificate_checked,
            failures::a_write_whose_reply_was_lost_counts_once,
            failures::an_append_whose_reply_was_lost_is_stored_once,
            failures::a_slow_append_still_reaches_the_feed,
            hosted::a_move_refused_in_an_outage_can_be_repeated,
            failures::sigterm_logs_what_it_could_not_store;
        Nothing: statistics::ten_thousand_writers_are_summed;
        Solitude: failures::everything_survives_a_restart_of_the_database;
    };
    // Between them they send every statement, so they run again under the rights of the store's page.
    let with_least_rights = cases! {
        Durability:
            statistics::a_running_writer_is_in_every_read_whether_it_ends_or_is_killed,
            statistics::a_day_is_the_sum_of_its_writers,
            games::the_feed_reports_every_change_and_no_idle_game,
            games::idle_games_can_be_found_and_deleted,
            marks::each_list_keeps_the_last_time_of_each_name,
            catalogue::each_section_has_its_games_in_order,
            upgrade::a_released_backup_is_imported_whole_and_exported_again,
            hosted::what_the_arbiter_does_holds_on_every_server;
    };
    // These need something that only some databases have.
    const MAY_LOSE: &[Kind] = &[Kind::Postgres, Kind::Redis, Kind::Cassandra];
    let of_some = [
        (
            MAY_LOSE,
            &cases! {
                Solitude:
                    durability::a_database_that_loses_writes_is_only_read_unless_the_url_accepts_it,
                    durability::a_database_that_comes_back_losing_writes_is_down_until_it_is_mended;
            }[..],
        ),
        (
            &MAY_LOSE[..2],
            &cases! { Solitude: durability::a_client_asks_for_the_disk_where_it_can; },
        ),
        (
            &[Kind::Redis],
            &cases! {
                Network: durability::a_database_that_hides_its_settings_is_taken_with_a_warning;
            },
        ),
        (
            &[Kind::Postgres, Kind::Redis, Kind::Mongodb, Kind::Cassandra],
            &cases! {
                Network:
                    rights::the_least_rights_show_durability_and_change_no_schema,
                    rights::an_account_that_cannot_count_is_not_ready;
            },
        ),
        (&[Kind::Postgres], &cases! { Network: urls::postgres_takes_libpqs_options_and_a_socket; }),
        (
            &[Kind::Sqlite, Kind::Postgres],
            &cases! { Durability: model::the_sums_follow_what_a_person_does_to_the_writers; },
        ),
        (&[Kind::Mongodb], &cases! { Network: model::the_pages_upsert_writes_when_it_is_pasted; }),
        (&[Kind::Memory], &cases! { Nothing: model::the_queries_for_memory_find_each_statistic; }),
    ];
    let without_a_database: [(_, fn()); 5] = [
        ("an_unreachable_or_silent_server_stops_the_start", start::unreachable_servers),
        ("a_wrong_url_is_explained_and_never_quoted", urls::wrong_urls),
        (
            "another_programs_option_is_named",
            urls::another_programs_options_are_named_on_every_store,
        ),
        ("a_feed_that_has_moved_on_says_so", games::overflowing_feed),
        ("compose_runs_the_tested_images", rig::check_compose_file),
    ];

    let mut trials = Vec::new();
    for (name, test) in without_a_database {
        trials.push(trial(name.into(), test));
    }
    for kind in Kind::ALL {
        let offers = match kind {
            Kind::Memory => Needs::Nothing,
            Kind::Sqlite => Needs::Durability,
            _ => Needs::Solitude,
        };
        // The last trial to let go of it stops it.
        let database = Arc::new(Database::new(kind));
        let has_rights = !matches!(kind, Kind::Memory | Kind::Sqlite | Kind::Neo4j);
        for (_, name, case) in with_least_rights.into_iter().filter(|_| has_rights) {
            let (database, name) =
                (Arc::clone(&database), format!("{kind}::least_rights::{}", name.replace(' ', "")));
            trials.push(trial(name, move || database.lend(false, |rig| case(&rights::least(rig)))));
        }
        let own = of_some.iter().filter(|(kinds, _)| kinds.contains(&kind)).flat_map(|it| it.1);
        for &(needs, name, case) in cases.iter().filter(|case| case.0 <= offers).chain(own) {
            let (database, name) =
                (Arc::clone(&database), format!("{kind}::{}", name.replace(' ', "")));
            trials.push(trial(name, move || database.lend(needs == Needs::Solitude, case)));
        }
    }
    let mut arguments = Arguments::from_args();
    // Most cases wait more than they work, but too many at once would starve a small server.
    arguments.test_threads.get_or_insert(4);
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}
