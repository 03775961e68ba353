#pragma once

void PlayCore();
void PlayIntegrations();
