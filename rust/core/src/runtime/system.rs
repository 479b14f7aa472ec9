//! What the operating system has left to give.

use std::fs;
use std::path::Path;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the machine and the container both still have.
pub(crate) fn free_memory() -> u64 {
    let machine = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.available_memory()
    });
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let container = free_in_groups(&groups, Path::new("/sys/fs/cgroup"));
    machine.into_iter().chain(container).min().unwrap_or(u64::MAX)
}

/// The least that is left under the limit of a process's control group or of any above it.
///
/// Siblings and shared memory count against a limit. Cached files do not, since they give way.
fn free_in_groups(groups: &str, mount: &Path) -> Option<u64> {
    let free = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (top, [limit, usage, totals]) = match controllers {
            "" => (mount.to_owned(), ["memory.max", "memory.current", ""]),
            "memory" => {
                (mount.join("memory"), ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_"])
            }
            _ => return None,
        };
        let free_in = |group: &Path| {
            let read = |file| fs::read_to_string(top.join(group).join(file)).ok();
            let number = |text: &str| text.trim().parse::<u64>().ok();
            let cache = |line: &str| match line.strip_prefix(totals)?.split_once(' ')? {
                ("active_file" | "inactive_file", bytes) => number(bytes),
                _ => None,
            };
            let limit = number(&read(limit)?)?;
            let cached = read("memory.stat").unwrap_or_default().lines().filter_map(cache).sum();
            Some(limit.saturating_sub(number(&read(usage)?)?.saturating_sub(cached)))
        };
        Path::new(group).ancestors().filter_map(free_in).min()
    };
    groups.lines().filter_map(free).min()
}

pub(crate) fn resident_memory() -> u64 {
    ask_process(Process::memory).unwrap_or(0)
}

/// What is left under `ulimit -v`, if that is set.
#[cfg(target_os = "linux")]
pub(crate) fn free_address_space() -> Option<u64> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    Some(limit.saturating_sub(ask_process(Process::virtual_memory)?))
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn free_address_space() -> Option<u64> {
    None
}

fn ask_process<T>(question: impl FnOnce(&Process) -> T) -> Option<T> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map(question)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parents_limit_is_shared_with_siblings_and_shared_memory() {
        let mount = std::env::temp_dir().join(format!("gametree-groups-{}", std::process::id()));
        for (file, text) in [
            ("parent/memory.max", "1000\n"),
            ("parent/memory.current", "990\n"),
            ("parent/memory.stat", "anon 9\nfile 981\nshmem 960\nactive_file 1\ninactive_file 20"),
            ("parent/ours/memory.max", "max\n"),
            ("parent/ours/memory.current", "3\n"),
            ("memory/memory.limit_in_bytes", "500\n"),
            ("memory/memory.usage_in_bytes", "480\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 7\n"),
        ] {
            fs::create_dir_all(mount.join(file).parent().unwrap()).unwrap();
            fs::write(mount.join(file), text).unwrap();
        }
        assert_eq!(free_in_groups("0::/parent/ours\n", &mount), Some(31));
        assert_eq!(free_in_groups("5:cpu:/a\n4:memory:/not/mounted\n", &mount), Some(27));
        assert_eq!(free_in_groups("0::/\n", &mount), None);
        fs::remove_dir_all(mount).unwrap();
    }
}
