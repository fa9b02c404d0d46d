# Each rule installs one program that tests/peers runs against, and adds itself to `peer-programs`.

peer-programs: $(PEERS)/mcp/installed
$(PEERS)/mcp/installed:
	npm install --prefix $(@D) --no-audit --no-fund --silent \
		@modelcontextprotocol/server-everything @modelcontextprotocol/server-filesystem
	touch $@

# Qwen Code needs Node 22.
peer-programs: $(PEERS)/coding/installed
$(PEERS)/coding/installed:
	npm install --prefix $(@D) --no-audit --no-fund --silent --ignore-scripts \
		opencode-ai@1.19 @qwen-code/qwen-code@0.24
	touch $@
