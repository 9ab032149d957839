#!/usr/bin/env node
// The engine: both games, behind the protocol.

import process from "node:process";
import "./index.mjs";
import { serve } from "./serve.mjs";

await serve(process);
