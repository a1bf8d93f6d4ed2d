# A shell loads a command's completion from the file of that name.
foreach name : ['seaglass', 'seaglass-cli']
  install_data('seaglass.bash', rename: name, install_dir: datadir / 'bash-completion/completions')
  install_data('seaglass.fish', rename: name + '.fish', install_dir: datadir / 'fish/vendor_completions.d')
endforeach
install_data('seaglass.zsh', rename: '_seaglass', install_dir: datadir / 'zsh/site-functions')
