/** Runs `tosca lsp`, and asks it what the designer needs to know. */

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import * as vscode from "vscode";
import {
  type DocumentSymbol,
  DocumentSymbolRequest,
  ErrorCodes,
  LanguageClient,
  ResponseError,
} from "vscode-languageclient/node";

import { commandPath } from "./command";
import { reasonOf } from "./failure";

/** The answer to `tosca/files`: what the command reads for one template. All but `fetched` are URIs. */
export interface Listing {
  root: string;
  /** The file that the others are reached from. For a flavour, that may be its importer. */
  entry: string;
  topology: string;
  files: string[];
  /** Scripts and the like, which only need to exist. */
  artifacts: string[];
  /** The other files that a rename may reach. Empty unless they were asked for. */
  importers: string[];
  /** The texts of the libraries in the cache, by their paths in the designer. */
  fetched: Record<string, string>;
}

export class Server {
  readonly log = vscode.window.createOutputChannel("TOSCA", { log: true });
  readonly #extensionFolder: string;
  readonly #restarted = new vscode.EventEmitter<void>();
  readonly onDidRestart = this.#restarted.event;
  #client: Promise<LanguageClient>;

  constructor(extensionFolder: string) {
    this.#extensionFolder = extensionFolder;
    this.#client = this.#start();
    this.#client.catch(offerSetting);
  }

  /** Runs the command, and gives what it printed. */
  async run(...words: string[]): Promise<string> {
    // Windows looks for a bare name in the working folder first, so that must not be the workspace.
    const options = { cwd: this.#extensionFolder };
    const { stdout, stderr } = await promisify(execFile)(commandPath(this.#extensionFolder), words, options);
    return stdout + stderr;
  }

  async #start(): Promise<LanguageClient> {
    try {
      // The client would report a wrong path three times, and never name the setting.
      this.log.info((await this.run("--version")).trim());
      const client = new LanguageClient(
        "tosca",
        "TOSCA",
        { command: commandPath(this.#extensionFolder), args: ["lsp"], options: { cwd: this.#extensionFolder } },
        {
          documentSelector: [
            { scheme: "file", language: "yaml" },
            // Another extension may give YAML files a language of its own.
            { scheme: "file", pattern: "**/*.{yaml,yml,tosca}" },
          ],
          outputChannel: this.log,
        },
      );
      await client.start();
      return client;
    } catch (error) {
      const reason = reasonOf(error).replace(/^spawn (.*) ENOENT$/, 'there is no command "$1"');
      throw new Error(`The TOSCA language server cannot start: ${reason}. Check the setting tosca.path.`, {
        cause: error,
      });
    }
  }

  restart(): void {
    this.#client = this.stop().then(() => this.#start());
    this.#client.catch(offerSetting).finally(() => this.#restarted.fire());
  }

  async stop(): Promise<void> {
    // One that never started, or has crashed, has nothing to stop.
    await this.#client.then((client) => client.dispose()).catch(() => undefined);
  }

  /** `null` if the document is not TOSCA, or is excluded. */
  async listing(document: vscode.Uri, importers: boolean): Promise<Listing | null> {
    const client = await this.#client;
    try {
      return await client.sendRequest("tosca/files", { textDocument: { uri: document.toString() }, importers });
    } catch (error) {
      if (!(error instanceof ResponseError) || error.code !== ErrorCodes.MethodNotFound) throw error;
      throw new Error("The command in the setting tosca.path is too old for the designer.", { cause: error });
    }
  }

  async symbols(document: vscode.Uri): Promise<DocumentSymbol[]> {
    const client = await this.#client;
    const symbols = await client.sendRequest(DocumentSymbolRequest.type, {
      textDocument: { uri: document.toString() },
    });
    return (symbols ?? []).filter((symbol) => "selectionRange" in symbol);
  }
}

function offerSetting(error: unknown): void {
  void vscode.window
    .showErrorMessage(reasonOf(error), "Open the setting")
    .then((choice) => choice && vscode.commands.executeCommand("workbench.action.openSettings", "tosca.path"));
}
