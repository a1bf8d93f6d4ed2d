# Copied, so that a program in the build tree finds them as an installed one does.
samples = []
foreach name : ['collatz.bgv.gz', 'neg-abs-sum.onnx', 'network.onnx', 'shader.spv']
  samples += fs.copyfile(name, install: true, install_dir: get_option('datadir') / 'seaglass/samples')
endforeach
