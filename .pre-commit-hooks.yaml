# `files`, not `types`: pre-commit has no type for .cl or .hip. One process gets all the files, so
# that a finding in a shared header appears once; hetcheck starts its own workers.
- id: hetcheck
  name: hetcheck
  description: Finds races, bad copies and missing waits. Builds hetcheck on first use.
  language: python
  entry: hetcheck
  files: &sources |
    (?xi)\.( c|cc|cpp|cxx|c\+\+|cu|hip|cl|ocl|opencl|sycl|inc
           | (h|hh|hpp|hxx|h\+\+|cuh|clh|inl|ipp)(\.in|\.cmake|\.cmake\.in|\.cmakein|\.meson)?
           | cuf|f|for|f77|f90|f95|f03|f08 )$
  require_serial: true
- id: hetcheck-system
  name: hetcheck
  description: Finds races, bad copies and missing waits, with the hetcheck on PATH.
  language: system
  entry: hetcheck
  files: *sources
  require_serial: true
