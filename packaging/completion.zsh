#compdef vpc
# Completion of vpc's command line in zsh. vpc itself knows the words; files are added here.

local -a found
found=(${(f)"$(${~words[1]} --complete -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
compadd -S '' -- ${(M)found:#*=}
compadd -- ${found:#*=}
if [[ $PREFIX != -* ]] || { (( ! $#found )) && compset -P '--*=' }; then
    _files
fi
(( compstate[nmatches] ))
