//! Backups and moves.

use checkmate_application::transfer::TransferService;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::store::StoreArgs;
use checkmate_cli::transfer::{self, Action, CheckedBackup};

use super::{IfMissing, block_on, open_named_store};

pub fn store(args: &transfer::Args) -> Outcome {
    block_on(async {
        match &args.action {
            Action::Export(args) => {
                transfer::export(args, &open(&args.store, IfMissing::Refuse).await?).await
            }
            Action::Import(args) => {
                // First, so that a wrong file creates no store.
                let backup = CheckedBackup::new(args)?;
                transfer::import(&backup, &open(&args.store, IfMissing::Create).await?).await
            }
            Action::Copy(args) => {
                let store = |url: &String, namespace| StoreArgs {
                    store: Some(url.clone()),
                    namespace,
                    ..StoreArgs::default()
                };
                let from = store(&args.from, args.namespace.clone());
                let to = store(&args.to, args.to_namespace.clone().or(args.namespace.clone()));
                let from = open(&from, IfMissing::Refuse).await?;
                transfer::copy(&from, &open(&to, IfMissing::Create).await?).await
            }
        }
    })
}

async fn open(args: &StoreArgs, if_missing: IfMissing) -> Result<TransferService, Failure> {
    let store = open_named_store(args, if_missing).await?;
    if store.name() == "memory" {
        return Err(Failure::usage(
            "a store in memory lives and ends with its own process, so name a database",
        ));
    }
    Ok(TransferService::new(store))
}
