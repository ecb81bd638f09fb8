# shellcheck shell=sh
# Sourced: puts the programs of scripts/unpack-tools on the PATH. They go before the system's own,
# which are older, but after whatever the user has put before those.
export MIRACLE_TOOLS="${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/miracle/tools/bin"
[ -d "$MIRACLE_TOOLS" ] || return 0
case :$PATH: in
  *:"$MIRACLE_TOOLS":*) ;;
  *:/usr/bin:*)
    PATH=:$PATH:
    PATH=${PATH%%:/usr/bin:*}:$MIRACLE_TOOLS:/usr/bin:${PATH#*:/usr/bin:}
    PATH=${PATH#:} && PATH=${PATH%:}
    ;;
  *) PATH=$PATH:$MIRACLE_TOOLS ;;
esac
export PATH
