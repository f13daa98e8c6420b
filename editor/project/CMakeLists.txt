tarn_module(project USES import)
include(templates.cmake)
include(export/notices.cmake)
