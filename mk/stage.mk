core_headers += include/sprq/stage.h
