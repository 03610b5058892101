command_sources += tools/choices.c tools/choices.h tools/cli.h tools/help.c tools/help.h \
	tools/main.c tools/options.c tools/progress.c tools/progress.h
command_sources += tools/commands/art_form.c tools/commands/art_form.h \
	tools/commands/art_options.h tools/commands/byte_input.c tools/commands/byte_input.h \
	tools/commands/compress.c tools/commands/convert.c tools/commands/course.c \
	tools/commands/level_options.c tools/commands/level_options.h tools/commands/mappings.c \
	tools/commands/mod.c tools/commands/palette.c tools/commands/palette_options.h \
	tools/commands/picture_options.c tools/commands/picture_options.h tools/commands/render.c \
	tools/commands/revert.c tools/commands/rom.c tools/commands/sheet.c \
	tools/commands/sheet_preview.h tools/commands/sonic.c tools/commands/sprites.c \
	tools/commands/texture.c tools/commands/tiers.c tools/commands/tiles.c

if WITH_IO
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = tools/completion/bash/sprq
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = tools/completion/zsh/_sprq
endif
