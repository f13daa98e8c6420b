target_sources(test_rewind PRIVATE ${CMAKE_CURRENT_LIST_DIR}/../animation/puppet.c)
