#compdef {{program}}
local names flags
case "${words[2,CURRENT-1]} " in
{{commands}}
esac
if [[ $PREFIX == -* ]]; then
  compadd -- ${=flags}
elif [[ ${words[CURRENT-1]} == --lang ]]; then
  compadd -- {{languages}}
elif [[ -n $names && ${words[CURRENT-1]} != -* ]]; then
  compadd -- ${=names}
else
  _files
fi
