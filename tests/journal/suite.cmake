# faults.c makes these fail one call at a time.
target_link_options(test_journal PRIVATE "LINKER:--wrap=write,--wrap=rename,--wrap=fsync,--wrap=fdatasync")
