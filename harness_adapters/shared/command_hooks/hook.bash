# The hook: passes its input to snagbench's guard process, and prints the answer. It decides nothing itself.
# It is bash because starting Python at every hook would cost ten times as much.
# Whatever goes wrong, the user is told and the agent carries on.
LC_ALL=C
# A home folder may be shared between machines or containers, whose process ids overlap.
addresses=("$HOME/.local/state/snagbench/hooks/$HOSTNAME-$PPID")
# A harness's own sandbox may forbid writing there. A temporary folder will do if it is this user's own.
[[ -O ${TMPDIR-} && ! -k $TMPDIR ]] && addresses+=("$TMPDIR/snagbench-hooks/$HOSTNAME-$PPID")

connect() {
    for address in "${addresses[@]}"; do
        [[ -O $address ]] && read -r pid port password proof <"$address" && kill -0 "$pid" &&
            exec 3<>"/dev/tcp/127.0.0.1/$port" && return
    done
} 2>/dev/null

start() {
    for address in "${addresses[@]}"; do
        error=$(@START@ "$PPID" "$address" 2>&1 </dev/null) && return
    done
}

give_up() {
    local text=${1//[![:print:]]/ }
    text=${text//\\/\\\\}
    printf '{"systemMessage":"snagbench guards: %s. This step ran without guards."}\n' "${text//\"/\\\"}"
    exit 0
}

if ! connect; then
    start && connect || {
        cat >/dev/null
        give_up "the guard process could not be started (${error##*$'\n'})"
    }
fi

trap '' PIPE
{ printf %s "$password" && cat && printf '\0'; } >&3 2>/dev/null
read -r -t 10 given output <&3 2>/dev/null
if (($? > 128)); then
    kill -KILL "$pid"
    give_up "the guard process stopped answering"
fi
[[ $given == "$proof" ]] || give_up "the guard process ended"
printf %s "$output"
