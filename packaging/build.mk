# Installing, and the forms in which vpc is handed out. docs/install.md describes them.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/vpc
BASHDIR ?= $(PREFIX)/share/bash-completion/completions
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions

RELEASE := vpc-$(file <VERSION)
TARBALL ?= $(BUILD)/$(RELEASE).tar.gz

.PHONY: install uninstall dist deb distcheck deps-packaging

all test: $(BUILD)/vpc.1

# After a cross build, EMULATOR is what runs vpc.
$(BUILD)/vpc.1: $(BUILD)/vpc
	$(EMULATOR) $< --manual -o $@

# These keep their places below DOCDIR, so that the links between them hold.
EXAMPLE_PATTERNS := %.pas %.pp %.lpr %.c %.in %.out %.md %/Makefile
DOCUMENTS = README.md LICENSE $(sort $(shell find docs -type f) \
    $(filter $(EXAMPLE_PATTERNS),$(shell find examples -name out -prune -o -type f -print)))

# Runs the shell command $(1) with the mode, the source and the destination of each file.
define for-each-file
each() { $(1); } && \
each 755 $(BUILD)/vpc '$(DESTDIR)$(BINDIR)/vpc' && \
each 644 $(BUILD)/vpc.1 '$(DESTDIR)$(MANDIR)/man1/vpc.1' && \
each 644 packaging/completion.bash '$(DESTDIR)$(BASHDIR)/vpc' && \
each 644 packaging/completion.zsh '$(DESTDIR)$(ZSHDIR)/_vpc' && \
each 644 phase2/plugin/vpc_meta.h '$(DESTDIR)$(INCLUDEDIR)/vpc_meta.h' && \
for file in $(AP1000_HEADERS); do \
    each 644 $$file '$(DESTDIR)$(INCLUDEDIR)/vpc/'$${file##*/} || exit; done && \
for file in $(DOCUMENTS); do each 644 $$file '$(DESTDIR)$(DOCDIR)/'$$file || exit; done
endef

install: all
	@$(call for-each-file,install -D -m "$$1" "$$2" "$$3")
	@echo 'installed $(DESTDIR)$(BINDIR)/vpc'

# Only vpc's own folders go, and not even those if something else has been put there.
uninstall:
	@$(call for-each-file,rm -f "$$3")
	@for folder in '$(DESTDIR)$(DOCDIR)' '$(DESTDIR)$(INCLUDEDIR)/vpc'; do \
	    [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

# The files and their date come from git, or else from the tarball that this tree came out of.
ifneq ($(wildcard .git),)
LIST_FILES := git ls-files -z
SOURCE_DATE := git log -1 --format=%ct
else
LIST_FILES := find . \( -path ./build -o -path ./$(BUILD) -o -name __pycache__ \) -prune \
                  -o -type f -printf '%P\0'
SOURCE_DATE := stat -c %Y VERSION
endif

dist:
	@mkdir -p $(dir $(TARBALL))
	$(LIST_FILES) >$(TARBALL).files
	LC_ALL=C sort -z $(TARBALL).files | tar -c -I 'gzip -9n' -f $(TARBALL) --format=gnu \
	    --transform='s,^,$(RELEASE)/,' --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
	    --mtime=@$${SOURCE_DATE_EPOCH:-$$($(SOURCE_DATE))} --null -T -
	@rm $(TARBALL).files

deb: dist
	rm -rf $(BUILD)/deb && mkdir $(BUILD)/deb && tar -xf $(TARBALL) -C $(BUILD)/deb
	cd $(BUILD)/deb/$(RELEASE) && env -u MAKEFLAGS -u BUILD dpkg-buildpackage -b --no-sign -J$(JOBS)
	rm -rf $(BUILD)/deb/$(RELEASE)

distcheck: deb
	lintian --fail-on error,warning $(BUILD)/deb/*.changes
	JOBS=$(JOBS) packaging/distcheck $(DISTCHECKFLAGS) $(TARBALL) $(BUILD)/deb/vpc_*.deb

deps-packaging: deps
	@$(call install-packages,build-essential debhelper lintian git)
