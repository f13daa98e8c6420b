target_sources(test_panels PRIVATE asset_database/fixtures.c)
