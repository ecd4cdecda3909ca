# make            set up .venv: ROS, the libraries, the messages and the `assist` command
# make demo       play a day over ROS
# make speech     add speech recognition
# make test       lint, check types and imports, and run the tests
# make gazebo-test  install Gazebo, and run an errand in its physics
# make bench      run every benchmark, or one with B=name

PYTHON ?= $(firstword $(foreach name,python3 python3.12 python3.11,$(shell $(name) -c \
	'import sys; sys.version_info[:2] in [(3, 11), (3, 12)] and print("$(name)")' 2>/dev/null)) python3)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Marks of the finished steps. They live in the venv, so that deleting it starts afresh.
DONE := .venv/done
B ?= $(basename $(notdir $(shell grep -ls '^if __name__ == "__main__"' benchmarks/*.py)))

.PHONY: setup speech demo test lint bench
.NOTPARALLEL:

setup: $(DONE)/package $(DONE)/messages

speech: setup $(DONE)/speech

demo: setup
	$(BIN)/assist demo

test: lint $(DONE)/speech
	$(BIN)/pytest --numprocesses 2 --dist loadfile --durations 15

lint: setup $(DONE)/test $(DONE)/train
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: setup $(DONE)/speech $(DONE)/train $(DONE)/bench
	@failed=; for name in $(B); do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name || failed="$$failed $$name"; \
	done; [ -z "$$failed" ] || { echo "Failed:$$failed" >&2; exit 1; }

$(DONE):
	@$(PYTHON) requirements/check_machine.py
	@[ -x $(BIN)/pip ] || $(PYTHON) -m venv .venv
	@mkdir $@

$(DONE)/runtime: requirements/runtime.txt requirements/ros.txt requirements/fit_wheels.py | $(DONE)
	@echo "Installing ROS and the libraries"
	@$(PIP) -r requirements/runtime.txt -r requirements/ros.txt
	@$(BIN)/python requirements/fit_wheels.py
	@touch $@

$(DONE)/test $(DONE)/train $(DONE)/bench $(DONE)/speech: $(DONE)/%: requirements/%.txt | $(DONE)/runtime
	@echo "Installing $<"
	@$(PIP) -r $< -c requirements/runtime.txt -c requirements/ros.txt
	@touch $@

$(DONE)/package: setup.py setup.cfg package.xml | $(DONE)/runtime
	@$(PIP) --no-deps --no-build-isolation --use-pep517 --config-settings editable_mode=compat -e .
	@touch $@

# The messages go into the venv beside ROS's own, so there is nothing to source. The folders are
# prerequisites so that a removed file counts. rosidl's egg-info would hide pip's record of the
# package, which has the same name.
$(DONE)/messages: CMakeLists.txt package.xml requirements/ros.txt msg srv $(wildcard msg/* srv/*) \
		| $(DONE)/runtime
	@echo "Building the messages"
	@venv="$$PWD/.venv"; PATH="$$venv/bin:$$PATH" AMENT_PREFIX_PATH="$$venv" CMAKE_PREFIX_PATH="$$venv" \
		colcon --log-level error --log-base .venv/colcon/log build --build-base .venv/colcon/build \
		--paths . --merge-install --install-base .venv --cmake-args -GNinja -DBUILD_TESTING=OFF \
		-DPYTHON_MESSAGES_ONLY=ON -DPython3_EXECUTABLE="$$venv/bin/python" \
		|| { tail -n 40 .venv/colcon/log/latest_build/*/stdout.log; exit 1; }
	@rm -rf .venv/lib/python3*/site-packages/elder_assist-*.egg-info
	@touch $@

# Home Assistant needs Python 3.14, and tries to reach the internet, so its tests get a network
# namespace with only loopback.
HASS_PYTHON ?= python3.14
.PHONY: homeassistant-test
homeassistant-test: setup $(DONE)/test .homeassistant/done
	HASS_PROGRAM="$$PWD/.homeassistant/bin/hass" unshare --map-root-user --net \
		sh -c 'ip link set lo up && $(BIN)/pytest -k home_assistant'

.homeassistant/done: requirements/homeassistant.txt
	[ -x .homeassistant/bin/python ] || $(HASS_PYTHON) -m venv .homeassistant || \
		micromamba create --yes --quiet --prefix "$$PWD/.homeassistant" -c conda-forge python=3.14 pip || \
		{ echo "Install Python 3.14 or micromamba, or set HASS_PYTHON." >&2; exit 1; }
	.homeassistant/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@

# Gazebo from conda-forge. Ionic has the Python bindings that the package's own bridge needs, and
# Harmonic is Jazzy's own pairing. Where it is allowed, the tests have a network of only loopback.
GAZEBO_ionic := python=3.11 gz-sim9 gz-transport14-python gz-msgs11-python
GAZEBO_harmonic := gz-sim8
ISOLATED := unshare --map-root-user --net sh -c \
	'ip link set lo up multicast on && ip route add 224.0.0.0/4 dev lo && exec "$$@"' sh
.PHONY: gazebo gazebo-test
gazebo: setup .gazebo/ionic/done
	@echo "Now: export ASSIST_GAZEBO=$$PWD/.gazebo/ionic"

gazebo-test: setup $(DONE)/test .gazebo/ionic/done .gazebo/harmonic/done
	ASSIST_GAZEBO="$$PWD/.gazebo/ionic" HARMONIC="$$PWD/.gazebo/harmonic" \
		$(if $(shell $(ISOLATED) echo yes 2>/dev/null),$(ISOLATED)) $(BIN)/pytest -rP test/gazebo/test_physics.py

.gazebo/%/done:
	@command -v micromamba >/dev/null || { echo "Install micromamba first." >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$$PWD/$(@D)" --override-channels -c conda-forge $(GAZEBO_$*)
	@touch $@
