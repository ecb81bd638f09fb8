#!/usr/bin/env bash
# One shard for each task of a Slurm job array:
#
#   sbatch [--array=1-N] scripts/nightly.sbatch DIR [nightly|fuzz] [ARGUMENT...]
#
# Shard I writes DIR/shard-I, and adds itself to DIR/merged when it ends. A requeued task resumes.
# MIRACLE names the launcher. MIRACLE_SHARDS gives N when only some tasks are submitted again.
#
#SBATCH --job-name=miracle
#SBATCH --array=1-4
#SBATCH --time=7:00:00
#SBATCH --mem-per-cpu=2G
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

if (($# == 0)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  echo "usage: sbatch [--array=1-N] nightly.sbatch DIR [nightly|fuzz] [ARGUMENT...]" >&2
  exit 2
fi
# Slurm runs a copy of this script, so its own path says nothing.
miracle=${MIRACLE:-$(command -v scripts/miracle bin/miracle miracle | head -n 1 || true)}
[[ $miracle ]] || { echo "miracle: set MIRACLE to the launcher's path" >&2; exit 3; }
out=$1
command=("${2:-nightly}" "${@:3}")
shard=$out/shard-$SLURM_ARRAY_TASK_ID
mkdir -p -- "$out"

# Every shard compares with all of last night, or one shard's old bug would be another's news.
if [[ ${command[0]} == nightly && " ${command[*]}" != *" --previous"* ]]; then
  last=
  for summary in "$out"/../*/merged/summary.json; do
    if [[ $summary -nt $last && ! $summary -ef $out/merged/summary.json ]]; then last=$summary; fi
  done
  [[ -z $last ]] || command+=(--previous "${last%/*}")
fi

# At the time limit Slurm signals Miracle too, which stops in good order; the merge must follow.
trap : TERM
status=0
"$miracle" "${command[@]}" --out "$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "$SLURM_ARRAY_TASK_ID/${MIRACLE_SHARDS:-$SLURM_ARRAY_TASK_MAX}" || status=$?
flock "$out/.merge.lock" "$miracle" merge "$shard" --out "$out/merged" || true
exit "$status"
