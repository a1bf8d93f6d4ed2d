# shellcheck shell=bash
# Completes seaglass and seaglass-cli from what their --help prints.

# Prints the commands or actions that a help text lists.
_seaglass_words() { sed -n 's/^  \([a-z]\+\)\( .*\)\?  .*/\1/p' <<<"$1"; }

# Prints its options, each as "--name" or "--name=VALUE".
_seaglass_options() { sed -n 's/^  \(-., \)\?\(--[^ ]*\).*/\2/p' <<<"$1"; }

_seaglass_offer() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2"); }

# _seaglass_value VALUE TYPED, where VALUE is the placeholder in the help text
_seaglass_value() {
  case $1 in
    *'|'*) _seaglass_offer "${1//|/ }" "$2" ;;
    DIR) compopt -o dirnames ;;
    FILE | MODEL | OUT | *TENSOR) compopt -o default ;;
  esac
}

_seaglass() {
  local program=${1/#\~/$HOME} typed=$2 previous=$3 command=() help value
  COMPREPLY=()

  # Bash makes a word of the "=" in "--name=value".
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $previous == -o ]] && previous=--output
  [[ $program == *-cli ]] && ((COMP_CWORD > 1)) && command=("${COMP_WORDS[1]}")

  help=$(LC_ALL=C "$program" "${command[@]}" --help 2>/dev/null)
  value=$(_seaglass_options "$help" | awk -v name="$previous=" \
    'index($0, name) == 1 { print substr($0, length(name) + 1) }')

  if [[ $program == *-cli ]] && ((COMP_CWORD == 1)); then
    _seaglass_offer "$(_seaglass_words "$help") --help --version" "$typed"
  elif [[ -n $value ]]; then
    _seaglass_value "$value" "$typed"
  elif [[ $typed == -* ]]; then
    _seaglass_offer "$(_seaglass_options "$help" | cut -d= -f1)" "$typed"
  elif ((COMP_CWORD == 2)) && [[ -n $(_seaglass_words "$help") ]]; then
    _seaglass_offer "$(_seaglass_words "$help")" "$typed"
  else
    compopt -o default
  fi
}

complete -F _seaglass seaglass seaglass-cli
