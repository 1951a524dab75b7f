# Where things are, and how to talk to the user. The caller sets `root`.
# shellcheck shell=bash disable=SC2034,SC2154

if [[ -f $root/CMakeLists.txt ]]; then
  installed=false
  build=$root/build
  toolchain=$root/.toolchain
else
  installed=true
  build=${root%/share/structlings}/lib/structlings
  toolchain=${XDG_CACHE_HOME:-${HOME:-$PWD}/.cache}/structlings/toolchain
fi
runner=$build/bin/structlings
if [[ -d $toolchain/bin ]]; then PATH=$PATH:$toolchain/bin; fi

# shellcheck source=scripts/tools.sh
source "$root/scripts/tools.sh"
# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"
# shellcheck source=scripts/build.sh
source "$root/scripts/build.sh"
# shellcheck source=scripts/node.sh
source "$root/scripts/node.sh"

say() { printf '%s\n' "$@" >&2; }

die() {
  say "structlings: $1" "${@:2}"
  exit 2
}

# Asks at a terminal. With nobody to ask, the command that was typed is the consent.
confirm() {
  [[ -t 0 && -t 2 ]] || return 0
  local answer
  read -r -p "$1 [Y/n] " answer || return 1
  [[ ${answer,,} =~ ^(y|yes|)$ ]]
}

say_version() { echo "structlings $(<"$root/VERSION")"; }

wants_help() {
  local argument
  for argument; do
    case $argument in
      --) return 1 ;;
      -h | --help) return 0 ;;
    esac
  done
  return 1
}

help_entry() {
  name=$1 awk '/^  [a-z]/ && $1 == ENVIRON["name"] { print "usage: ./structlings", substr($0, 3); inside = 1; next }
               !/^   / { inside = 0 }
               inside' "$root/scripts/help.txt"
}

# With no command, or only options, the runner watches.
is_command() { [[ $1 =~ ^(|-.*)$ || -n $(help_entry "$1") ]]; }

need_command() { is_command "$1" || die "there is no command \"$1\". ./structlings --help lists them."; }

# Prints the entry of one command, or the overview, which leaves the options out.
show_help() {
  local entry
  need_command "${1-}"
  entry=$(help_entry "${1-}")
  if [[ -n $entry ]]; then echo "$entry"; else grep -v '^        ' "$root/scripts/help.txt"; fi
}

need_solutions() {
  [[ -d $root/solutions ]] ||
    die "'$1' needs the solutions, which were withheld from this copy."
}
