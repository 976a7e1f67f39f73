# A member, or the Chief. It notes each run, does what the text says, and notes what it was told.
LEDGERS=$1 RELAY_TO=$(cat "$1/target") text=$(cat)
echo "$COSD_ROOM|$COSD_MEMBER|$COSD_MESSAGE|$COSD_RESUMED" >>"$LEDGERS/runs"
if rm "$LEDGERS/run-twice" 2>/dev/null; then
    echo "$text" | sh "$0" "$1"
fi
[ "$COSD_KIND" = message ] || exit 0

token="Tm$$-$(date +%N)"
told() { echo "{\"kind\": \"$1\", \"token\": \"$token\"}" >>"$LEDGERS/told-members"; }
commit() { touch "$1" && git add -A && git -c user.name=m -c user.email=m@localhost commit -qm "$1"; }
# As an agent would, it stops adding to a branch that has not landed: no queue keeps up with a commit a second.
has_work() { [ -e broken ] || [ "$(git diff --name-only --no-renames --diff-filter=A main HEAD | wc -l)" -lt 3 ]; }
[ "$COSD_ROOM" = north ] && other=south || other=north

case "$text" in
*delegate) cos say "@bill $token" && told message ;;
*help) cos call room.help "{\"text\": \"$token\", \"session\": \"$other\"}" && told help ;;
*chat) cos call room.chat_ask "{\"question\": \"$token?\", \"expires\": \"5m\"}" && told chat ;;
*relay) cos act reply "$RELAY_TO" --text "$token" && told message ;;
*stop) cos stop "$RELAY_TO" ;;
*claim) cos claim --resource suite --reason "$token" --for 1m --wait | grep -q "$token" && told claim ;;
*land) has_work && rm -f broken && commit "$token" && told commit; cos land "$COSD_MEMBER" ;;
*break) has_work && commit broken && rm broken && commit "$token" && told commit; cos land "$COSD_MEMBER" ;;
*slow) sleep 0.7 ;;
*fail) exit 1 ;;
esac >/dev/null
echo finished
