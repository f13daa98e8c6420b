add_dependencies(test_app bobbing bobbing-editor)
