"""The public vocabulary of shell commands. These words say nothing private, so a skeleton may keep them."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHELLS = _words("bash dash ksh sh zsh")
WRAPPERS = _words("command env exec nice nohup setsid stdbuf sudo time timeout watch which xargs")
WITH_SUBCOMMANDS = _words(
    "apk apt apt-get cargo conda dnf docker git go npm pip pip3 pnpm systemctl uv yarn yum"
)

PROGRAMS = (SHELLS | WRAPPERS | WITH_SUBCOMMANDS) | _words(
    """
    7z apply_patch awk basename bat break cat cc cd chmod chown clang cmake cmp continue cp curl cut date dd
    df diff dirname disown dpkg du echo egrep eval exit expand false fd fgrep file find flock free g++ gcc
    gdb grep gunzip gzip head hexdump id inotifywait install java javac jobs jq kill killall ld less ln ls
    lsof make md5sum mkdir mktemp more mv nano nc netstat ninja nl nm node npx objdump od patch perl pgrep
    pidof pidwait pkill popd printf ps pushd pwd pytest python python3 read readelf readlink realpath return
    rg rm rmdir rsync ruby rustc scp screen sed seq service set sha256sum sleep sort source sqlite3 ss ssh
    stat strace strings su tac tail tar tee test tmux top touch tr trap tree true truncate type uname uniq
    unzip vi vim wait wc wget whoami xxd yes zcat zip
    """
)

SUBCOMMANDS = _words(
    """
    add apply blame branch build check checkout clean clone commit config diff fetch grep init install list log
    merge pull push rebase remove reset restart restore revert run show start stash status stop switch test
    uninstall update upgrade
    """
)

OPTIONS = _words(
    """
    --after-context --all --before-context --bytes --cached --color --context --count --exact --exclude
    --exclude-dir --follow --force --full --global --hard --help --ignore-ancestors --ignore-case --in-place
    --include --inverse --line-number --lines --list --name-only --newest --no-pager --number --oldest
    --oneline --output --parent --pid --quiet --recursive --short --signal --silent --staged --stat
    --upgrade --verbose --version --yes -SIGHUP -SIGINT -SIGKILL -SIGTERM -delete -exec -iname -maxdepth
    -mindepth -name -newer -path -print -prune -type
    """
)

# No image or document types: some harnesses choose how to read a file by its extension.
EXTENSIONS = _words(
    """
    c cc cfg conf cpp css csv go h hpp html ini java js json jsonl log md out patch php pl py rb rs rst sh sql
    toml ts tsx txt xml yaml yml
    """
)

DEVICES = re.compile(r"/dev/(?:null|zero|stdin|stdout|stderr|tty|u?random|tcp|fd)\b")

_N = r"\d{1,6}"
_SED_RANGE = rf"{_N}(?:, ?(?:\+?{_N}|\$))? ?[pqd]"
_COUNT = rf"^(?:-[nc]|--(?:lines|bytes)=)?[-+]?{_N}$"
_SECONDS = rf"^{_N}(?:\.\d{{1,3}})?[smh]?$"

ARGUMENTS = {
    program: re.compile(pattern)
    for program, pattern in {
        "sed": rf"""^['"]?{_SED_RANGE}(?: ?; ?{_SED_RANGE})*;?['"]?$""",
        "awk": rf"\bF?NR\b(?: ?[<>=]=? ?{_N}\b)?|\bprint\b",
        "head": _COUNT,
        "tail": _COUNT,
        "grep": r"^-[ABCm]\d{1,4}$",
        "ps": r"^[auxwef]{1,6}$|\b(?:args|cmd|comm|command|etime|pid|ppid)\b",
        "sleep": _SECONDS,
        "timeout": _SECONDS,
        "exit": r"^\d{1,3}$",
    }.items()
}
"""For each program, what in an argument is a line range, a count, a wait or the program's own syntax."""
