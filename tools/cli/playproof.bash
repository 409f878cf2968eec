_{{program}}() {
  local names flags current=${COMP_WORDS[COMP_CWORD]}
  case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
{{commands}}
  esac
  if [[ $current == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$current")
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --lang ]]; then
    mapfile -t COMPREPLY < <(compgen -W "{{languages}}" -- "$current")
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} != -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$names" -- "$current")
  fi
}
complete -o default -F _{{program}} {{program}}
