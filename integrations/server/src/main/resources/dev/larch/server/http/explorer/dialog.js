// The modal forms.
import { $ } from './dom.js';

/**
 * Opens a form and submits it until that works. A refusal is shown inside the form, so what was typed is not lost.
 * Resolves to the result of submitting, or to undefined if the form was cancelled.
 */
export function ask(name, submit, values = {}) {
  const dialog = $(`#${name}-dialog`);
  const form = dialog.querySelector('form');
  const error = form.querySelector('.error');
  let submitting = false;
  let result;
  error.textContent = '';
  for (const [field, value] of Object.entries(values)) form.elements[field].value = value;
  for (const cancel of form.querySelectorAll('[data-cancel]')) cancel.onclick = () => dialog.close();
  dialog.showModal();
  return new Promise(resolve => {
    let submitted;
    form.onsubmit = event => {
      event.preventDefault();
      if (submitting) return;
      submitting = true;
      submitted = (async () => {
        try {
          result = await submit(Object.fromEntries(new FormData(form)));
          form.reset();
          dialog.close();
        } catch (problem) {
          error.textContent = problem.message;
        }
        submitting = false;
      })();
    };
    // A write that is under way still counts if the form is closed before it returns.
    dialog.onclose = async () => {
      await submitted;
      resolve(result);
    };
  });
}
