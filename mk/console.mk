core_headers += include/sprq/console.h include/sprq/gb.h include/sprq/gba.h include/sprq/jcap.h \
	include/sprq/md.h include/sprq/nes.h include/sprq/oam.h include/sprq/pce.h include/sprq/sms.h \
	include/sprq/snes.h
core_sources += lib/console/console.c lib/console/draw.c lib/console/front_end.h lib/console/gb.c \
	lib/console/jcap.c lib/console/oam.c lib/console/pce.c lib/console/state.c
core_sources += lib/console/gba/gba.c lib/console/gba/layers.c lib/console/gba/objects.c \
	lib/console/gba/state.h
core_sources += lib/console/md/lighting.c lib/console/md/lighting.h lib/console/md/lighting.inc \
	lib/console/md/md.c lib/console/md/planes.c lib/console/md/state.h
core_sources += lib/console/nes/background.c lib/console/nes/fetches.c lib/console/nes/mapping.c \
	lib/console/nes/nes.c lib/console/nes/ports.c lib/console/nes/state.h
core_sources += lib/console/sms/mode4.c lib/console/sms/mode4.h lib/console/sms/sms.c
core_sources += lib/console/snes/layers.c lib/console/snes/ports.c lib/console/snes/snes.c \
	lib/console/snes/sprites.c lib/console/snes/state.h lib/console/snes/windows.c
