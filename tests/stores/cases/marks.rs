//! The lists of marks.

use std::collections::BTreeMap;

use checkmate_ports::outbound::marks::MarkList;

use crate::rig::{Rig, block_on, patiently};

pub fn each_list_keeps_the_last_time_of_each_name(rig: &Rig) {
    let store = rig.open();
    let set = |list, name: &str, at_ms| {
        block_on(patiently(async || store.set_mark(list, name, at_ms).await))
    };
    let get = |list, name| block_on(patiently(async || store.mark(list, name).await));
    let all = |list| {
        let (mut marks, mut cursor) = (BTreeMap::new(), None);
        loop {
            let page = block_on(patiently(async || store.marks(list, cursor.as_deref()).await));
            marks.extend(page.items);
            let Some(next) = page.next else { return marks };
            cursor = Some(next);
        }
    };
    // More than a page, in a list whose name starts that of another.
    let outages: BTreeMap<_, _> =
        (0..130).map(|n| (n.to_string(), 1_790_000_000_000 + n % 7)).collect();
    outages.iter().for_each(|(name, &at_ms)| set(MarkList::Outages, name, at_ms));
    set(MarkList::OutagesOf("g"), "5", 9);
    set(MarkList::OutagesOf("g"), "5", 8);

    assert_eq!(all(MarkList::Outages), outages);
    assert_eq!(all(MarkList::OutagesOf("g")), [("5".into(), 8)].into());
    assert_eq!(all(MarkList::Deletions), [].into());
    assert_eq!(
        [get(MarkList::Outages, "8"), get(MarkList::Latest, "8")],
        [Some(1_790_000_000_001), None]
    );
}
