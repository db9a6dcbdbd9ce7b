# Completion of vpc's command line in bash. vpc itself knows the words; files are added here.

_vpc() {
    local line=${COMP_LINE:0:COMP_POINT} words
    # shellcheck disable=SC2162 # a backslash keeps a space within its word
    read -a words <<<"$line"
    [[ $line == *[^\\][[:space:]] ]] && words+=('')
    local word=${words[-1]}
    mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete -- "${words[@]:1}" 2>/dev/null)
    ((${#COMPREPLY[@]})) || return 0

    if [[ $word != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$2")
    elif [[ ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    # bash breaks words at '=', and replaces only the part that it gives as $2.
    COMPREPLY=("${COMPREPLY[@]#"${word%"$2"}"}")
}

complete -o default -F _vpc vpc
