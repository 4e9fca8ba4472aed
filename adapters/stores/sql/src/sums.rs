//! The triggers that keep the totals equal to the sums of the writers, whoever adds, raises or deletes those.
//!
//! A server's own writer is marked as running, and is left out of the sums until it ends. So its
//! counts cost one row, and servers do not queue for the row of all time. A reader adds those few.

use checkmate_store_kit::model::each_counter;

use crate::entities::{totals, writers};
use crate::schema::{Dialect, Tables};

/// The period of the sum over all time. It sorts after every day.
pub(crate) const ALL_TIME: &str = "all";

impl Tables {
    /// Creates the triggers, which also keeps writers out, and then sums what is there.
    pub(crate) fn summing(&self) -> Vec<String> {
        let (writers, totals) = (self.name(writers::Entity), self.name(totals::Entity));
        let summed = |row: &str, key: &str| format!("{row}.{key} * (1 - {row}.running)");
        let unless_running = "WHEN (OLD.running = 0 OR NEW.running = 0)";
        let mut statements = match self.dialect {
            Dialect::Postgres => {
                let growth = |key: &str| format!("coalesce({},0) - coalesce({},0)", summed("NEW", key), summed("OLD", key));
                let add = self.add_to_sums("coalesce(NEW.day,OLD.day)", growth);
                let execute = format!("EXECUTE FUNCTION {writers}_sum()");
                vec![
                    format!(
                        "CREATE OR REPLACE FUNCTION {writers}_sum() RETURNS trigger LANGUAGE plpgsql\n\
                         SET search_path FROM CURRENT AS $$ BEGIN\n\
                         IF TG_OP = 'TRUNCATE' THEN DELETE FROM {totals}; RETURN NULL; END IF;\n\
                         {add};\nRETURN NULL; END $$"
                    ),
                    format!(
                        "CREATE TRIGGER {writers}_sum AFTER INSERT OR DELETE ON {writers}\nFOR EACH ROW {execute}"
                    ),
                    format!("CREATE TRIGGER {writers}_update AFTER UPDATE ON {writers}\nFOR EACH ROW {unless_running} {execute}"),
                    format!("CREATE TRIGGER {writers}_empty AFTER TRUNCATE ON {writers}\n{execute}"
                    ),
                ]
            }
            Dialect::Sqlite => [
                ("INSERT", "", self.add_to_sums("NEW.day", |key| summed("NEW", key))),
                ("UPDATE", unless_running, self.add_to_sums("NEW.day", |key| summed("NEW", key) + " - " + &summed("OLD", key))),
                ("DELETE", "", self.add_to_sums("OLD.day", |key| format!("-{}", summed("OLD", key)))),
            ]
            .map(|(change, condition, add)| {
                let name = format!("{writers}_{}", change.to_lowercase());
                format!("CREATE TRIGGER {name} AFTER {change} ON {writers}\nFOR EACH ROW {condition} BEGIN\n{add};\nEND")
            })
            .into(),
        };
        let sums = each_counter(|key| format!("coalesce(sum({key}),0)"));
        statements.push(format!(
            "INSERT INTO {totals} SELECT '{ALL_TIME}', {sums} FROM {writers} \
             UNION ALL SELECT day, {sums} FROM {writers} WHERE day IS NOT NULL GROUP BY day"
        ));
        statements
    }

    /// All time comes first. So every transaction takes the same lock first, and none can deadlock.
    fn add_to_sums(&self, day: &str, growth: impl Fn(&str) -> String) -> String {
        // It has no alias, since an older `sqlite3` could then not open the file.
        let totals = self.name(totals::Entity);
        format!(
            "INSERT INTO {totals} SELECT period, {} \
             FROM (SELECT '{ALL_TIME}' AS period UNION ALL SELECT {day}) AS periods WHERE period IS NOT NULL \
             ON CONFLICT (period) DO UPDATE SET {}",
            each_counter(growth),
            each_counter(|key| format!("{key} = {totals}.{key} + excluded.{key}")),
        )
    }
}
