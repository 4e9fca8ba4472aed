//! The tables, as sea-orm's entities. The schema and the manual's pages are made from these.
//!
//! A real table's name starts with the namespace, which is known only at run time. So statements
//! name the real table, and use the entity's name as its alias.

/// The format version of each kind of data.
pub(crate) mod formats {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "formats")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub data: String,
        pub version: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A table with a key, a column for each counter, and perhaps more.
macro_rules! counts_table {
    ($table:literal, $key:ident $(, $more:ident: { $($type:tt)+ })*) => {
        use sea_orm::entity::prelude::*;

        #[derive(Clone, Debug, DeriveEntityModel)]
        #[sea_orm(table_name = $table)]
        pub struct Model {
            #[sea_orm(primary_key, auto_increment = false)]
            pub $key: String,
            pub white: i64,
            pub black: i64,
            pub no_checkmate: i64,
            pub king: i64,
            pub queen: i64,
            pub rook: i64,
            pub bishop: i64,
            pub knight: i64,
            pub pawn: i64,
            pub invalid_boards: i64,
            pub square_off_board: i64,
            pub missing_king: i64,
            pub too_many_kings: i64,
            pub square_occupied_twice: i64,
            pub kings_adjacent: i64,
            pub both_kings_mated: i64,
            pub waiting_side_in_check: i64,
            $(pub $more: $($type)+,)*
        }

        #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
        pub enum Relation {}

        impl ActiveModelBehavior for ActiveModel {}
    };
}

/// The totals of each writer.
pub(crate) mod writers {
    counts_table!("writers", writer, day: { Option<String> }, running: { i64 });
}

/// The sums of the writers: of all time, and of each day.
pub(crate) mod totals {
    counts_table!("totals", period);
}

/// How each game was set up, and its entry in the catalogue.
pub(crate) mod games {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "games")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: String,
        pub created_ms: i64,
        pub variant: String,
        pub fen: String,
        pub rules: String,
        pub time_control: Option<String>,
        pub abort_at_ms: Option<i64>,
        pub white_name: Option<String>,
        pub white_token_hash: Option<String>,
        pub white_engine_level: Option<i64>,
        pub white_engine_name: Option<String>,
        pub black_name: Option<String>,
        pub black_token_hash: Option<String>,
        pub black_engine_level: Option<i64>,
        pub black_engine_name: Option<String>,
        pub listed: i64,
        pub tags: Option<String>,
        pub status: Option<String>,
        pub place: Option<String>,
        pub white_key: Option<String>,
        pub black_key: Option<String>,
        pub event_key: Option<String>,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// Deleted games, outages and the last sign of life.
pub(crate) mod marks {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "marks")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub list: String,
        #[sea_orm(primary_key, auto_increment = false)]
        pub name: String,
        pub at_ms: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// Every game's log. The table also has `change`, which the database fills.
pub(crate) mod events {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "events")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub game: String,
        #[sea_orm(primary_key, auto_increment = false)]
        pub sequence: i64,
        pub kind: String,
        pub seat: Option<String>,
        pub uci: Option<String>,
        pub detail: Option<String>,
        pub result: Option<String>,
        pub at_ms: i64,
        pub white_ms: Option<i64>,
        pub black_ms: Option<i64>,
        pub append_token: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}
