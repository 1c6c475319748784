import { type DetailedHTMLProps, type HTMLAttributes, useRef } from "react";
import "tosca-designer";
import type { Diagnostic, ToscaDesigner } from "tosca-designer";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      // On a custom element React 19 sets `value` as a property, and `onchange` as a listener for `change`.
      "tosca-designer": DetailedHTMLProps<HTMLAttributes<ToscaDesigner>, ToscaDesigner> & {
        value?: string;
        readonly?: boolean;
        onchange?: () => void;
      };
    }
  }
}

interface Props {
  /** Setting the element's `value` clears its history, so do not feed its edits back in. */
  initialText: string;
  readOnly: boolean;
  onEdit(text: string, diagnostics: Diagnostic[]): void;
}

export function Designer({ initialText, readOnly, onEdit }: Props) {
  const ref = useRef<ToscaDesigner>(null);
  const report = async () => {
    const designer = ref.current;
    await designer?.settled();
    if (designer) onEdit(designer.value, designer.diagnostics);
  };
  return <tosca-designer ref={ref} value={initialText} readonly={readOnly} onchange={report} />;
}
