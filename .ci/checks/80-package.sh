#!/usr/bin/env bash
# The release archive does the main job by itself, before and after a warm-up, and the Docker files are well-formed.
set -euo pipefail
source .ci/lib.sh

docker-compose -f docker/compose.yaml config --format json >"$WORK/compose.json"
clone=$PWD
release="$WORK/an installation"
mkdir "$release" "$WORK/links" "$WORK/job"
tar -xzf cli/target/byline-*.tar.gz -C "$release" --strip-components=1
ln -s "../an installation/bin/byline" "$WORK/links/byline"
byline=$WORK/links/byline
cd "$WORK/job"
python "$SHARED/tools/workload.py" --signatures 100 >events.jsonl

# main_job NAME: loads and publishes the events, and notes in NAME.classes where each class came from.
main_job() {
  JAVA_OPTS="${JAVA_OPTS:-} -Xlog:class+load:file=$1.classes::filecount=0" \
    "$byline" dev --load events.jsonl --output "$1" --once --data-dir "$1.dev" --port 0 --registry-port 0 2>"$1.err" ||
    fail "$1: $(cat "$1.err")"
  ! grep -i warn "$1.err" || fail "$1 is noisy"
  ! grep -m 1 -F -e "file:$clone/" -e /.m2/ "$1.classes" || fail "$1 loads classes from outside the release"
  python "$SHARED/tools/check_bundle.py" "$1" --events events.jsonl
}

main_job cold
"$byline" warm-up
main_job warm
for class in KafkaStreams picocli.CommandLine; do
  grep -q "$class source: shared objects file" warm.classes || fail "$class is not from the class archive"
done

version=$("$byline" --version)
touch -d yesterday "$release"/lib/picocli-*.jar
[[ $("$byline" --version 2>&1) == "$version" ]] || fail "a class archive that does not fit is noisy"

mkdir -p old-java/bin
cp /bin/true old-java/bin/java
echo 'JAVA_VERSION="21.0.8"' >old-java/release
answer=$(JAVA_HOME=$PWD/old-java "$byline" --version 2>&1 || true)
[[ $answer == *"install Java 25 or later"* ]] || fail "an old Java is not refused: $answer"

# A block key that is not ASCII reaches Java whole, even with no locale.
answer=$(env -u LANG -u LC_ALL -u LC_CTYPE "$byline" müller 2>&1 || true)
[[ $answer == *"'müller'"* ]] || fail "an argument was garbled: $answer"

# Completion offers commands, then options.
"$byline" completion >completion.bash
complete_line() {
  bash -c 'source completion.bash; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$*
    _complete_byline 2>/dev/null; echo "${COMPREPLY[*]}"' bash "$@"
}
[[ $(complete_line byline repl) == replay ]] || fail "commands are not completed"
[[ $(complete_line byline run --wind) == --window ]] || fail "options are not completed"

# Byline knows every BYLINE_* variable that the Docker files set.
mapfile -t variables < <(grep -oh 'BYLINE_[A-Z_]*' "$WORK/compose.json" "$clone/docker/Dockerfile" | sed 's/$/=1/')
env "${variables[@]}" "$byline" completion >/dev/null
