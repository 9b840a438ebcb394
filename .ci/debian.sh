# What .ci/run and .ci/wine share. For Debian, as root, with micromamba.
tools="$PWD/.ci/tools"

from_debian() {
  [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" != $# ] || return 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

from_conda() {  # a folder in .ci/tools, and what goes into it
  [ -d "$tools/$1" ] || micromamba create -y -q -c conda-forge -p "$tools/$1" "${@:2}"
}

from_debian openssh-client openssh-server openssl iproute2 procps nxt-firmware
from_conda python35 python=3.5.3  # the brick's own interpreter
export MINDSNAKE_PYTHON35="$tools/python35/bin/python"
