foreach name : ['desktop-files', 'help', 'installation']
  test(name, find_program('test-' + name + '.py'),
    depends: [programs, desktop_files, man_pages],
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach
