#!/bin/sh
# Install the page here. An operation's inputs are variables of the environment.
ctx logger info "Setting up the page for port ${port:?}"
