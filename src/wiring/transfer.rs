//! Backups, moves and migrations.

use std::sync::Arc;

use checkmate_application::transfer::TransferService;
use checkmate_cli::output::{Failure, Outcome};
use checkmate_cli::store::StoreArgs;
use checkmate_cli::transfer::{self, Action, CheckedBackup, CopyArgs};
use checkmate_ports::outbound::Store;
use checkmate_store_kit::{Access, format};

use super::block_on;
use super::store::{Chosen, close, finishing, using};
use super::system_time::SystemTime;

pub fn store(args: &transfer::Args) -> Outcome {
    block_on(async {
        match &args.action {
            Action::Export(args) => {
                let store = Chosen::database(&args.store)?.open(Access::Read).await?;
                using(store, async |store| transfer::export(args, &service(store)).await).await
            }
            Action::Import(args) => {
                // First, so that a wrong file creates no store.
                let backup = CheckedBackup::new(args)?;
                let store = Chosen::database(&args.store)?.open(Access::Write).await?;
                using(store, async |store| transfer::import(&backup, &service(store)).await).await
            }
            Action::Copy(args) => copy(args).await,
            Action::Migrate(args) => {
                let store = Chosen::database(&args.store)?.open(Access::Write).await?;
                using(store, async |store| {
                    store.catch_up().await.map_err(Failure::error)?;
                    transfer::migrated(store.name(), &format::CURRENT)
                })
                .await
            }
        }
    })
}

async fn copy(args: &CopyArgs) -> Outcome {
    let choose = |url: &String, namespace| {
        Chosen::database(&StoreArgs { store: Some(url.clone()), namespace, ..StoreArgs::default() })
    };
    let from = choose(&args.from, args.namespace.clone())?;
    let to = choose(&args.to, args.to_namespace.clone().or(args.namespace.clone()))?;
    if from.is_same(&to) {
        return Err(transfer::onto_itself());
    }
    // A mistyped source creates no target. It is opened again after the target, which may turn out
    // to be the same store, and to have upgraded it.
    close(from.open(Access::Read).await?).await?;
    let to = to.open(Access::Write).await?;
    let from = match from.open(Access::Read).await {
        Ok(from) => from,
        Err(failure) => return close(to).await.and(Err(failure)),
    };
    let [source, target] = [&from, &to].map(|store| service(Arc::clone(store)));
    let finish = move || {
        let (from, to) = (Arc::clone(&from), Arc::clone(&to));
        async move { close(from).await.and(close(to).await) }
    };
    finishing(finish, transfer::copy(&source, &target)).await
}

fn service(store: Arc<dyn Store>) -> TransferService {
    TransferService::new(store, Arc::new(SystemTime))
}
