//! Sorts a position's children. The standard sort would take 10 KB for each kind of position.

/// More are sorted by their indices, since insertion takes the square of their number.
const MOST_INSERTED: usize = 24;

/// A stable sort, with the highest last.
#[inline(always)]
pub(super) fn sort_by_priority<T: Clone>(items: &mut [T], priority: impl Fn(&T) -> i32 + Copy) {
    if items.len() > MOST_INSERTED {
        return sort_many(items, priority);
    }
    for next in 1..items.len() {
        if priority(&items[next - 1]) > priority(&items[next]) {
            let (item, mut gap) = (items[next].clone(), next);
            while gap > 0 && priority(&items[gap - 1]) > priority(&item) {
                items[gap] = items[gap - 1].clone();
                gap -= 1;
            }
            items[gap] = item;
        }
    }
}

#[inline(never)]
fn sort_many<T>(items: &mut [T], priority: impl Fn(&T) -> i32) {
    items.sort_by_cached_key(priority);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for len in 0..3 * MOST_INSERTED as i32 {
            let mut items: Vec<_> = (0..len).map(|at| (at * at * 7 % 11 - 5, at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_priority(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
