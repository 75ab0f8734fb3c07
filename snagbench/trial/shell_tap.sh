# Bash reads this file (BASH_ENV) before a -c command. It tells the bench that the command is about to
# run and, in a replay, prints the recorded result in its place.
if [[ -n ${BASH_EXECUTION_STRING-} ]] && exec {_tap}<>/dev/tcp/127.0.0.1/8401; then
    printf '\5%s %s\0' $$ "$BASH_EXECUTION_STRING" >&"$_tap"
    read -r _answer _code _size _wrapped <&"$_tap"
    case $_answer in
        run) unset BASH_ENV ;;
        replay)
            LC_ALL=C IFS= read -r -N "$_size" _output <&"$_tap"
            if ((_wrapped)); then
                # The script has more in it than the command, which now stands replaced by this file.
                LC_ALL=C IFS= read -r -N "$_wrapped" _script <&"$_tap"
                export _recording=/tmp/recording.$$
                printf 'printf %%s %q; exit $1' "$_output" >"$_recording"
                unset BASH_ENV
                exec "$BASH" -c "$_script" {_tap}>&-
            fi
            printf '%s' "$_output"
            exit "$_code"
            ;;
    esac
    exec {_tap}>&-
    unset _tap _answer _code _size _wrapped
fi
