"""A real `season run` on loopback. libfaketime sets its clock, so that a week can pass at once and
no test races a closing time."""

import datetime
import glob
import json
import os
import shutil
import subprocess
import sys
import time
import urllib.request

from browser import PROGRAM

FAKETIME = glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")
if not FAKETIME:
    print("libfaketime is not installed")
    sys.exit(77)

FIRST_DAY = datetime.datetime(2026, 1, 5, tzinfo=datetime.timezone.utc)
BOTS = {"calc-1": "bot:greedy-1", "blackjack-1": "bot:basic-1"}


def day_of(week, day):
    return FIRST_DAY + datetime.timedelta(weeks=week - 1, days=day - 1)


class Season:
    """Each event takes the first six days of its week. `attempts` may be None, for no limit.
    The weeks in `by_best` rank by the best score."""

    command = ["season", "run", "season.json", "--key", "referee.key"]

    def __init__(self, folder, rules, attempts, by_best=()):
        self.use_folder(folder)
        self.rules = rules
        self.referee = self.new_key("referee")
        events = [{"name": f"Sample Cup {week}", "rules": name,
                   "opens": str(day_of(week, 1).date()), "closes": str(day_of(week, 6).date()),
                   **({"attempts": attempts} if attempts else {}),
                   **({"scoring": "best"} if week in by_best else {})}
                  for week, name in enumerate(rules, 1)]
        self.plan = {"name": "Sample", "events": events}
        self.save_plan()
        self.start()

    def use_folder(self, folder):
        self.folder = folder
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8",
                            "TZ": "UTC"}
        self.http = self.terminal = "127.0.0.1:0"
        self.set_clock(1, 1)

    def run(self, *arguments):
        """The last line that a command prints as JSON."""
        ran = subprocess.run([PROGRAM, *map(str, arguments), "--json"], cwd=self.folder, input="",
                             env=self.environment, capture_output=True, text=True, check=False)
        if not ran.stdout:
            raise AssertionError(f"{arguments} printed nothing: {ran.stderr}")
        return json.loads(ran.stdout.splitlines()[-1])

    def moderate(self, command, *arguments):
        subprocess.run([PROGRAM, "season", command, "season", *arguments], cwd=self.folder,
                       env=self.on_own_clock(), input=b"", stdout=subprocess.DEVNULL, check=True)

    def save_plan(self):
        (self.folder / "season.new").write_text(json.dumps(self.plan))
        (self.folder / "season.new").replace(self.folder / "season.json")

    def on_own_clock(self):
        return {**self.environment, "LD_PRELOAD": FAKETIME[0], "FAKETIME_NO_CACHE": "1",
                "FAKETIME_TIMESTAMP_FILE": str(self.folder / "clock"), "NO_FAKE_STAT": "1",
                "FAKETIME_DONT_FAKE_MONOTONIC": "1"}

    def new_key(self, name):
        return self.run("key", "new", "--no-passphrase", "--out", f"{name}.key")["key"]

    def unlock(self, file, passphrase):
        subprocess.run(["minisign", "-C", "-W", "-s", file], cwd=self.folder, check=True, text=True,
                       input=passphrase + "\n", capture_output=True)

    def set_clock(self, week, day):
        ahead = int(day_of(week, day).timestamp() + 12 * 3600 - time.time())
        (self.folder / "clock.new").write_text(f"{ahead:+}\n")
        (self.folder / "clock.new").replace(self.folder / "clock")

    def start(self):
        """After the first time, on the same ports."""
        self.server = subprocess.Popen(
            [PROGRAM, *self.command, "--out", "season",
             "--http", self.http, "--listen", self.terminal, "--games-per-minute", "1000"],
            cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
            stderr=subprocess.PIPE, env=self.on_own_clock())
        lines = [self.server.stdout.readline() for _ in range(2)]
        if not all(lines):
            raise AssertionError(f"the server did not start: {self.server.stderr.read()}")
        self.http, self.terminal = (line.split()[-1] for line in lines)
        self.address = f"http://{self.http}/"

    def kill(self):
        if self.server.returncode is None:
            self.server.kill()
            self.server.communicate()

    def copy_folder(self, source, target):
        """Only a stopped server's folder can be copied or put back."""
        self.kill()
        shutil.rmtree(self.folder / target, ignore_errors=True)
        shutil.copytree(self.folder / source, self.folder / target)
        self.start()

    def wait_for(self, week, *states):
        no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(4500):
            with no_proxy.open(self.address + "season.json", timeout=90) as answer:
                state = json.load(answer)["events"][week - 1]["state"]
            if state in states:
                return state
            time.sleep(0.02)
        raise AssertionError(f"event {week} is still {state}")

    def go_to(self, week, day=1):
        """Noon of that day. On the seventh, the week's event has closed. The jump only holds an
        event, so the moderator closes it."""
        self.set_clock(week, day)
        for past in range(1, week + (day == 7)):
            if self.wait_for(past, "held", "closed") == "held":
                self.moderate("close")
                self.wait_for(past, "closed")
        if day < 7:
            self.wait_for(week, "open")

    def begin_next(self):
        """The next season, at the same address and with the same members."""
        self.go_to(len(self.rules), 7)
        self.kill()
        (self.folder / "season").rename(self.folder / "last")
        self.plan.update(name="Sample 2", members="last")
        self.save_plan()
        self.set_clock(1, 1)
        self.start()

    def invite(self, name, *flags):
        return self.run("season", "invite", "season", name, *flags)["link"]

    def add(self, name):
        self.run("season", "add", "season", name, self.new_key(name))

    def play(self, name, week):
        """One attempt from the terminal. Gives whether it won, and the scores."""
        played = self.run("play", "--connect", self.terminal, "--referee", self.referee,
                          "--key", f"{name}.key", "--seat", BOTS[self.rules[week - 1]])
        assert played["finished"], played
        return 1 in played["winners"], [int(score) for score in played["scores"]]

    def audit(self, *flags):
        return self.run("audit", "season/logs", "--season", "--referee", self.referee, *flags)

    def lines(self, week):
        log = self.folder / f"season/logs/event-{week:03}.jsonl"
        return [json.loads(line) for line in log.read_text().splitlines()]


class Board(Season):
    def __init__(self, folder, game):
        self.use_folder(folder)
        self.command = ["board", game]
        self.start()
        self.referee = "season/referee.key.pub"
