# Completes seaglass and seaglass-cli from what their --help prints.

function __seaglass_help
    set -l words (commandline -opc)
    if string match -q '*-cli' -- $words[1]
        $words[1] $words[2] --help 2>/dev/null
    else
        $words[1] --help 2>/dev/null
    end
end

function __seaglass_candidates
    if string match -q -- '-*' (commandline -ct)
        __seaglass_help | string replace -rf '^  (?:-., )?(--[a-z-]+)\S* +' '$1\t'
    else if test (count (commandline -opc)) -le 2
        __seaglass_help | string replace -rf '^  ([a-z]+)(?: .*)?  ' '$1\t'
    end
end

for program in seaglass seaglass-cli
    complete -c $program -e
    complete -c $program -a '(__seaglass_candidates)'
end
complete -c seaglass-cli -n __fish_is_first_arg -f
