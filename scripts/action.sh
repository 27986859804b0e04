#!/usr/bin/env bash
# What action.yml runs: one check, whose report goes to the job's log and its summary.
set -uo pipefail

words=(--format=markdown "--fail-on=${INPUT_FAIL_ON:-warning}")
[[ -n ${INPUT_MODEL:-} ]] && words+=("--model=$INPUT_MODEL")

# Adds an option once for each word of a list.
add_each() {
  local value values
  read -r -d '' -a values <<<"${2//,/ }"
  for value in "${values[@]}"; do words+=("$1=$value"); done
}

if [[ -n ${INPUT_FILES:-} ]]; then
  words=(file "${words[@]}" --)
  while IFS= read -r path; do [[ -n $path ]] && words+=("$path"); done <<<"$INPUT_FILES"
else
  words=(model "${words[@]}")
  if [[ -n ${INPUT_WAIT:-} ]]; then
    words+=("--wait=$INPUT_WAIT")
    [[ ${INPUT_FAIL_FAST:-} == true ]] && words+=(--fail-fast)
  fi
  add_each --application "${INPUT_APPLICATIONS:-}"
  add_each --expect "${INPUT_EXPECT:-}"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A charm's message could start with `::`, which the runner would take for a command of its own.
token=$(node -p 'crypto.randomUUID()')
echo "::stop-commands::$token"
node "$(dirname "$0")/../dist/juju-check.js" "${words[@]}" 2>&1 >"$scratch/report" | tee "$scratch/progress"
code=${PIPESTATUS[0]}
cat "$scratch/report"
echo "::$token::"

{
  # GitHub drops a summary of over 1 MiB.
  head -c 1000000 "$scratch/report"
  ((code == 2)) && printf '\n    %s\n' "$(tail -n 1 "$scratch/progress")"
} >>"$GITHUB_STEP_SUMMARY"

echo "exit-code=$code" >>"$GITHUB_OUTPUT"
exit "$code"
