# shellcheck shell=bash
# Servers for the checks, on free loopback ports, with their data under $WORK. Source this from the repository's root.
# It sets an EXIT trap that stops them; a check with a trap of its own calls stop_servers from it.

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# await_server PID LOG COMMAND...: waits until COMMAND succeeds, and fails with LOG if the server ends or is too slow.
await_server() {
  local pid=$1 log=$2 deadline=$((SECONDS + 300))
  shift 2
  until "$@"; do
    if ! kill -0 "$pid" 2>/dev/null || ((SECONDS > deadline)); then
      cat "$log" >&2
      fail "a server did not start"
    fi
    sleep 0.1
  done
}

# start_dev [OPTION]...: runs `byline dev` and sets DEV_PID, BOOTSTRAP, REGISTRY and the array CLUSTER of both options.
# Starting it again finds the same topics, on other ports.
start_dev() {
  : >"$WORK/dev.out"
  bin/byline dev --data-dir "$WORK/dev" --port 0 --registry-port 0 "$@" >"$WORK/dev.out" 2>"$WORK/dev.err" &
  DEV_PID=$!
  await_server "$DEV_PID" "$WORK/dev.err" grep -q '^ready' "$WORK/dev.out"
  read -r _ _ BOOTSTRAP _ REGISTRY < <(grep '^ready' "$WORK/dev.out")
  # shellcheck disable=SC2034 # for the check that sources this file
  CLUSTER=(--bootstrap-servers "$BOOTSTRAP" --schema-registry "$REGISTRY")
}

# Its status is that of `byline dev`.
stop_dev() {
  local pid=${DEV_PID:-}
  DEV_PID=
  [[ -z $pid ]] || { kill "$pid" && wait "$pid"; }
}

# start_minio [BUCKET]...: runs MinIO with those buckets, sets MINIO_PID and exports the AWS variables that reach it.
start_minio() {
  local port bucket
  port=$(free_port)
  export AWS_ENDPOINT_URL=http://127.0.0.1:$port AWS_REGION=us-east-1 AWS_EC2_METADATA_DISABLED=true
  export AWS_ACCESS_KEY_ID=byline-check AWS_SECRET_ACCESS_KEY=byline-check-secret
  unset AWS_SESSION_TOKEN AWS_PROFILE
  mkdir -p "$WORK/minio/data"
  for bucket; do mkdir -p "$WORK/minio/data/$bucket"; done
  MINIO_ROOT_USER=$AWS_ACCESS_KEY_ID MINIO_ROOT_PASSWORD=$AWS_SECRET_ACCESS_KEY \
    MINIO_UPDATE=off MINIO_BROWSER=off MINIO_CALLHOME_ENABLE=off \
    minio server --address "127.0.0.1:$port" --certs-dir "$WORK/minio/certs" "$WORK/minio/data" >"$WORK/minio.log" 2>&1 &
  MINIO_PID=$!
  await_server "$MINIO_PID" "$WORK/minio.log" curl -fs --noproxy '*' "$AWS_ENDPOINT_URL/minio/health/cluster"
}

stop_minio() {
  local pid=${MINIO_PID:-}
  MINIO_PID=
  [[ -z $pid ]] || { kill "$pid" && wait "$pid"; }
}

stop_servers() {
  stop_dev || true
  stop_minio || true
}

trap stop_servers EXIT
