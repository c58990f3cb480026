# .rinkhouse is a link to the installed package. In a new clone, `rinkhouse init .` creates it.
packages:
  - local: .rinkhouse
