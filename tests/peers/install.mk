# Each rule installs one program that tests/peers runs against, and adds itself to `peer-programs`.

peer-programs: $(PEERS)/mcp/installed
$(PEERS)/mcp/installed:
	npm install --prefix $(@D) --no-audit --no-fund --silent \
		@modelcontextprotocol/server-everything @modelcontextprotocol/server-filesystem
	touch $@
