//! A write keeps a file's owner, group and mode, and a failed or killed one damages nothing.

use std::{
    fs::{self, Permissions},
    io::Write,
    os::{
        fd::OwnedFd,
        unix::{
            fs::{MetadataExt, PermissionsExt, chown, symlink},
            net::UnixStream,
            process::CommandExt,
        },
    },
    path::PathBuf,
    process::{Command, Output, Stdio},
    thread,
};

use crate::Sandbox;

const WAIT: &str = "campaign wait save.json --minutes 1";
const GM: u32 = 61001;
const BOT: u32 = 61002;
const SHARED_GROUP: u32 = 61003;

impl Sandbox {
    fn get_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn list_hidden_files(&self) -> Vec<String> {
        let names =
            fs::read_dir(self.directory.path()).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(|name| name.into_string().unwrap()).filter(|it| it.starts_with('.')).collect()
    }

    /// The owner, group and mode.
    fn get_attributes(&self, name: &str) -> [u32; 3] {
        let metadata = self.get_path(name).metadata().unwrap();
        [metadata.uid(), metadata.gid(), metadata.mode() & 0o7777]
    }

    fn set_attributes(&self, name: &str, [owner, group, mode]: [u32; 3]) {
        chown(self.get_path(name), Some(owner), Some(group)).unwrap();
        fs::set_permissions(self.get_path(name), Permissions::from_mode(mode)).unwrap();
    }

    /// A directory with a save and a program that any user can run, if this process is root.
    fn create_shared(directory_mode: u32) -> Option<Self> {
        let sandbox = Self::new();
        if sandbox.get_attributes("")[0] != 0 {
            eprintln!("skipped: only root can act as other users");
            return None;
        }
        sandbox.set_attributes("", [0, 0, directory_mode]);
        // A child process copies it: a program that this one held open could not be run.
        let mut copy = Command::new("cp");
        assert!(
            copy.arg(env!("CARGO_BIN_EXE_summon"))
                .arg(sandbox.directory.path())
                .status()
                .unwrap()
                .success()
        );
        sandbox.start_campaign("psy.toml --at 00:00");
        Some(sandbox)
    }

    fn run_as(&self, [user, group]: [u32; 2], line: &str) -> Output {
        let mut command = Command::new(self.get_path("summon"));
        command.args(line.split(' ')).current_dir(self.directory.path()).uid(user).gid(group);
        command.output().unwrap()
    }

    /// Kills a command that has written its temporary file, and is blocked on its output.
    fn kill_before_commit(&self, line: &str) {
        let (mut output, _reader) = UnixStream::pair().unwrap();
        output.set_nonblocking(true).unwrap();
        while output.write(&[0; 4096]).is_ok() {}
        output.set_nonblocking(false).unwrap();
        // Emptying the stale files distinguishes them from the new one.
        self.list_hidden_files().iter().for_each(|name| self.write(name, ""));
        let mut child = self.build_command(line).stdout(OwnedFd::from(output)).spawn().unwrap();
        let is_staged =
            |name: &String| fs::read(self.get_path(name)).is_ok_and(|it| it.ends_with(b"}\n"));
        while !self.list_hidden_files().iter().any(is_staged) {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn users_who_share_a_save_keep_their_access() {
    let Some(sandbox) = Sandbox::create_shared(0o777) else { return };
    let mut expected_minutes = 0;
    // In the second case the GM is not in the save's group, and the directory is sticky.
    for (directory_mode, gm_group) in [(0o777, SHARED_GROUP), (0o1777, GM)] {
        sandbox.set_attributes("", [0, 0, directory_mode]);
        sandbox.set_attributes("save.json", [GM, SHARED_GROUP, 0o660]);
        thread::scope(|scope| {
            for user in [[GM, gm_group], [BOT, SHARED_GROUP], [0, 0]] {
                let sandbox = &sandbox;
                scope.spawn(move || {
                    for line in [WAIT, "campaign show save.json"].repeat(5) {
                        let output = sandbox.run_as(user, line);
                        assert!(output.status.success(), "{user:?}: {output:?}");
                        assert_eq!(sandbox.get_attributes("save.json"), [GM, SHARED_GROUP, 0o660]);
                    }
                });
            }
        });
        expected_minutes += 15;
        assert_eq!(sandbox.read_save()["clock"]["now"], expected_minutes);
        assert_eq!(sandbox.list_hidden_files(), [""; 0]);
    }
}

#[test]
fn a_save_that_the_user_may_not_write_is_refused() {
    let Some(sandbox) = Sandbox::create_shared(0o777) else { return };
    sandbox.set_attributes("save.json", [GM, GM, 0o644]);
    let expected = sandbox.read("save.json");
    let output = sandbox.run_as([BOT, BOT], WAIT);
    assert!(output.stderr.starts_with(b"error[io]: save.json: Permission denied"), "{output:?}");
    assert_eq!((output.status.code(), sandbox.read("save.json")), (Some(2), expected));
    assert!(sandbox.run_as([BOT, BOT], "campaign show save.json").status.success());
}

#[test]
fn a_writable_chart_in_a_read_only_directory_is_written() {
    let Some(sandbox) = Sandbox::create_shared(0o755) else { return };
    sandbox.write("chart.svg", "old");
    sandbox.set_attributes("chart.svg", [BOT, BOT, 0o644]);
    assert!(sandbox.run_as([BOT, BOT], "odds psy --chart chart.svg").status.success());
    assert!(sandbox.read("chart.svg").starts_with("<svg"));
}

#[test]
fn a_change_keeps_links_and_extended_attributes() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy.toml --at 00:00");
    let has_xattrs = xattr::set(sandbox.get_path("save.json"), "user.table", b"monday").is_ok();
    symlink("save.json", sandbox.get_path("symbolic.json")).unwrap();
    sandbox.run_ok("campaign wait symbolic.json --minutes 1");
    if has_xattrs {
        assert_eq!(
            xattr::get(sandbox.get_path("save.json"), "user.table").unwrap().unwrap(),
            b"monday"
        );
    }
    fs::hard_link(sandbox.get_path("save.json"), sandbox.get_path("hard.json")).unwrap();
    sandbox.run_ok("campaign wait hard.json --minutes 1");
    assert_eq!(sandbox.read_save()["clock"]["now"], 2);
    // An undo makes the file shorter.
    sandbox.run_ok("campaign undo hard.json");
    assert!(sandbox.read("save.json").ends_with("}\n"));
    assert_eq!(sandbox.read_save()["clock"]["now"], 1);

    symlink("real.svg", sandbox.get_path("dangling.svg")).unwrap();
    sandbox.run_ok("odds psy --chart dangling.svg");
    assert!(sandbox.read("real.svg").starts_with("<svg"));
}

#[test]
fn temporary_files_of_killed_commands_do_not_accumulate() {
    let sandbox = Sandbox::new();
    for line in ["campaign start psy.toml save.json", WAIT] {
        let expected = fs::read(sandbox.get_path("save.json")).ok();
        for _ in 0..3 {
            sandbox.kill_before_commit(line);
            assert_eq!(sandbox.list_hidden_files().len(), 1);
            assert_eq!(fs::read(sandbox.get_path("save.json")).ok(), expected);
        }
        sandbox.run_ok(line);
        assert_eq!(sandbox.list_hidden_files(), [""; 0]);
    }
}

#[test]
fn an_interrupted_write_in_place_is_completed_but_a_later_edit_is_kept() {
    let sandbox = Sandbox::new();
    sandbox
        .start_campaign(&format!("psy.toml --at 00:00 --set summoner.name={}", "n".repeat(2000)));
    let old = sandbox.read("save.json");
    sandbox.run_ok(WAIT);
    let new = sandbox.read("save.json");
    // A second link makes the command write in place.
    fs::hard_link(sandbox.get_path("save.json"), sandbox.get_path("link.json")).unwrap();
    let torn = format!("{}{:2$}", &new[..1024], &old[1024..], new.len() - 1024);
    let edited = old.replace(r#""now": 0"#, r#""now": 30"#).replace(r#""now":0"#, r#""now":30"#);
    for (contents, minutes) in [(&torn, 1), (&old, 0), (&edited, 30)] {
        sandbox.write("save.json", &old);
        sandbox.kill_before_commit(WAIT);
        sandbox.write("save.json", contents);
        assert!(
            sandbox.run_ok("campaign show save.json").contains(&format!("day 1, 00:{minutes:02}"))
        );
        sandbox.run_ok(WAIT);
        assert_eq!(sandbox.read_save()["clock"]["now"], minutes + 1);
        // Only the complete new contents have the first wait in their history.
        let entry_count =
            sandbox.run_json("campaign journal save.json")["entries"].as_array().unwrap().len();
        assert_eq!(entry_count, if contents == &torn { 2 } else { 1 });
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_or_none() {
    let sandbox = Sandbox::new();
    sandbox.start_campaign("psy.toml");
    sandbox.write("chart.svg", "old");
    for (line, name) in [
        ("odds psy --chart chart.svg", "chart.svg"),
        ("odds psy --chart new.svg", "new.svg"),
        ("new rite", "rite.rhai"),
        (WAIT, "save.json"),
    ] {
        let expected = fs::read(sandbox.get_path(name)).ok();
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_summon")])
            .current_dir(sandbox.directory.path());
        let errors =
            String::from_utf8(shell.stdin(Stdio::null()).output().unwrap().stderr).unwrap();
        assert!(errors.starts_with(&format!("error[io]: {name}: File too large")), "{errors}");
        assert_eq!(fs::read(sandbox.get_path(name)).ok(), expected, "{line}");
        assert_eq!(sandbox.list_hidden_files(), [""; 0]);
    }
}
