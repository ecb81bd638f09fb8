# shellcheck shell=sh
# Sourced: puts the programs of scripts/unpack-tools on the PATH. They go before the system's own,
# which are older, but after whatever the user has put before those.
tools=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/miracle/tools
case :$PATH: in
  *:"$tools/bin":*) ;;
  *:/usr/bin:*)
    PATH=:$PATH:
    PATH=${PATH%%:/usr/bin:*}:$tools/bin:/usr/bin:${PATH#*:/usr/bin:}
    PATH=${PATH#:} && PATH=${PATH%:}
    ;;
  *) PATH=$PATH:$tools/bin ;;
esac
export PATH
