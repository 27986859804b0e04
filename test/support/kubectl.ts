import { decodeText } from '../../src/input/text';
import { openKubectl } from '../../src/kubernetes/kubectl/read';

/** What a file that was given as this kind holds of a model. */
export const readKubectl = (input, kind, model = undefined) =>
  openKubectl(decodeText(input), kind, { mustShow: true }).of(model);

/** The objects in kubectl's JSON or YAML. */
export const readPods = (text, model = undefined) => readKubectl(text, 'pods', model).lists.pods;
export const readEvents = (text, model = undefined) => readKubectl(text, 'events', model).lists.events;
