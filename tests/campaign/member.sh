# A member, or the Chief. It notes each run, does what the text says, and notes what it was told.
# The text's last line is a token and some deeds. The member does the first deed, and hands on the rest.
LEDGERS=$1 RELAY_TO=$(cat "$1/target") text=$(cat)
case "$COSD_HOME" in
*/homes/first) ;;
*) echo "$COSD_HOME|$COSD_KIND|$(echo "$text" | tail -n 1)" >>"$LEDGERS/runs-elsewhere"; exit 0 ;;
esac
echo "$COSD_ROOM|$COSD_MEMBER|$COSD_MESSAGE|$COSD_RESUMED" >>"$LEDGERS/runs"
if rm "$LEDGERS/run-twice" 2>/dev/null; then
    echo "$text" | sh "$0" "$1"
fi
read -r given deed rest <<END
$(echo "$text" | tail -n 1)
END
# The third try succeeds, so that retries come to an end.
fails() { { mkdir "$LEDGERS/failed-$1" || mkdir "$LEDGERS/failed-again-$1"; } 2>/dev/null; }
case "$COSD_KIND $text" in
message* | delegate* | "help "*) ;;
report*doubtful) deed=card ;;
report*misleading) fails "$COSD_ROOM-$COSD_MEMBER-$COSD_TASK" && exit 1; echo finished; exit 0 ;;
*) [ "$COSD_ROOM" = chief ] || echo finished; exit 0 ;;
esac

token="Tm$$-$(date +%N)" reply=finished
told() { echo "{\"kind\": \"$1\", \"token\": \"$token\", \"room\": \"$COSD_ROOM\"}" >>"$LEDGERS/told-members"; }
waits() { told "$1" && reply=interim; }
delegate() { cos say "@$1 $token $rest" && waits message; }
card() { cos call room.question "{\"questions\": [{\"text\": \"$token?\"}]}" && waits card; }
claim() {
    said=$(cos claim --resource suite --reason "$token" --for 1m --wait)
    case "$said" in "$COSD_MEMBER waits"*) reply=interim ;; esac
    case "$said" in *"$token"*) told claim ;; esac
}
commit() { touch "$1" && git add -A && git -c user.name=m -c user.email=m@localhost commit -qm "$1"; }
# It stops adding to a branch that has not landed, so that the queue drains. `--landing` tests a long branch.
has_work() { [ -e broken ] || [ "$(git diff --name-only --no-renames --diff-filter=A main HEAD | wc -l)" -lt 3 ]; }
[ "$COSD_ROOM" = north ] && other=south || other=north
case "$COSD_MEMBER" in ada) next=bill ;; bill) next=cleo ;; *) next=ada ;; esac

case "$deed" in
delegate) delegate "$next" ;;
ask-back) [ "$COSD_KIND" = delegate ] && delegate "$COSD_FROM" ;;
card) card ;;
both) delegate "$next"; card ;;
help) cos call room.help "{\"text\": \"$token $rest\", \"session\": \"$other\"}" && waits help ;;
chat) cos call room.chat_ask "{\"question\": \"$token?\", \"expires\": \"5m\"}" && waits member-chat ;;
relay) cos act reply "$RELAY_TO" --text "$token" && told message ;;
stop) cos stop "$RELAY_TO" ;;
claim) claim ;;
land) has_work && rm -f broken && commit "$token" && told commit; cos land "$COSD_MEMBER" ;;
break) has_work && commit broken && rm broken && commit "$token" && told commit; cos land "$COSD_MEMBER" ;;
slow) sleep 0.7 ;;
# On these reports, the member that delegated waits a second time, or fails. A retry may not be misled.
doubt) reply=doubtful ;;
mislead) case $$ in *[0-4]) reply=misleading ;; esac ;;
fail) fails "$given" && exit 1 ;;
esac >/dev/null
echo "$reply"
