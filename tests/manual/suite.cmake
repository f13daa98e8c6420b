add_dependencies(test_manual tarn-player)
