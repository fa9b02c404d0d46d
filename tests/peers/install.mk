# Each rule installs one program that tests/peers runs against, and adds itself to `peer-programs`.

peer-programs: $(PEERS)/mcp/installed
$(PEERS)/mcp/installed:
	npm install --prefix $(@D) --no-audit --no-fund --silent \
		@modelcontextprotocol/server-everything @modelcontextprotocol/server-filesystem
	touch $@

# Qwen Code and the MCP conformance suite need Node 22, which the system's may not be.
$(PEERS)/node/installed:
	micromamba create --yes --quiet --prefix $(abspath $(@D)) -c conda-forge nodejs=22
	touch $@

peer-programs: $(PEERS)/coding/installed
$(PEERS)/coding/installed: $(PEERS)/node/installed
	npm install --prefix $(@D) --no-audit --no-fund --silent --ignore-scripts \
		opencode-ai@1.19 @qwen-code/qwen-code@0.24
	touch $@

peer-programs: $(PEERS)/adk/installed
$(PEERS)/adk/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet 'google-adk[a2a]>=2.17,<3' uvicorn
	touch $@

# Debian's build, unpacked and not installed, so that no service starts.
peer-programs: $(PEERS)/tinyproxy/installed
$(PEERS)/tinyproxy/installed:
	mkdir -p $(@D)
	cd $(@D) && apt-get download -qq tinyproxy-bin && dpkg -x tinyproxy-bin_*.deb .
	touch $@

# Debian's build reads its templates from /usr/share, so it is installed for the whole system.
peer-programs: /usr/bin/prometheus-alertmanager
/usr/bin/prometheus-alertmanager:
	apt-get install -y --no-install-recommends prometheus-alertmanager

peer-programs: $(PEERS)/signers/installed
$(PEERS)/signers/installed:
	python3 -m venv $(@D) && $(@D)/bin/pip install -q stripe svix
	touch $@

peer-programs: $(PEERS)/llama/installed $(PEERS)/smol/model.gguf
$(PEERS)/llama/installed:
	micromamba create --yes --quiet --prefix $(abspath $(@D)) -c conda-forge 'llama.cpp=*=cpu*'
	touch $@

$(PEERS)/smol/model.gguf:
	$(PYTHON) -m venv $(@D)/venv
	$(@D)/venv/bin/pip install --quiet gguf huggingface_hub ml_dtypes safetensors
	HF_HUB_DISABLE_TELEMETRY=1 $(@D)/venv/bin/hf download HuggingFaceTB/SmolLM2-135M-Instruct \
		config.json model.safetensors tokenizer.json tokenizer_config.json --local-dir $(@D)
	$(@D)/venv/bin/python tests/peers/make_gguf.py $(@D)

peer-programs: $(PEERS)/nginx/installed $(PEERS)/geckodriver/installed /usr/bin/firefox-esr
$(PEERS)/nginx/installed:
	mkdir -p $(@D)
	cd $(@D) && apt-get download -qq nginx && dpkg -x nginx_*.deb .
	touch $@
$(PEERS)/geckodriver/installed:
	micromamba create --yes --quiet --prefix $(abspath $(@D)) -c conda-forge geckodriver
	touch $@
/usr/bin/firefox-esr:
	apt-get install -y --no-install-recommends firefox-esr

peer-programs: $(PEERS)/mcp-conformance/installed
$(PEERS)/mcp-conformance/installed: $(PEERS)/node/installed
	npm install --prefix $(@D) --no-audit --no-fund --silent --ignore-scripts \
		@modelcontextprotocol/conformance@0.1.16
	touch $@
