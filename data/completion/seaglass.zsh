#compdef seaglass seaglass-cli
# Completes both programs from what their --help prints.

local -a program=(${~words[1]}) help entries specs
local line value

if [[ $service == seaglass-cli ]] && ((CURRENT > 2)); then
  program+=($words[2])
  shift words
  ((CURRENT--))
fi

help=(${(f)"$(_call_program help ${(q)program} --help 2>/dev/null)"})

for line in $help; do
  if [[ $line =~ '^  ([a-z]+)( .*)?  ([^ ].*)' ]]; then
    entries+=("$match[1]:$match[3]")
  elif [[ $line =~ '^  (-., )?(--[a-z-]+)(=[^ ]*)? +(.*)' ]]; then
    case $match[3] in
      '') value= ;;
      *'|'*) value=":value:(${${match[3]#=}//|/ })" ;;
      *) value=':value:_files' ;;
    esac
    specs+=("*$match[2]${value:+=}[${match[4]//(#m)[\[\]:]/\\$MATCH}]$value")
  fi
done

if ((CURRENT == 2 && $#entries > 0)) && [[ $PREFIX != -* ]]; then
  _describe command entries
else
  _arguments $specs '*:file:_files'
fi
