- case: maximum.mir
  versions: builtin, 19-22
  link: https://example.org/1
  cause: a note, under a key that is near to a real one
