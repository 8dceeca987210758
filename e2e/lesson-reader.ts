import { expect, type Page } from '@playwright/test';

/** The lesson panel as a student uses it, in either language. */
export class Reader {
  constructor(readonly page: Page) {
    this.panel = page.locator('.lesson');
    this.body = this.panel.locator('article');
    this.question = this.panel.locator('.question');
    this.entries = this.panel.locator('.lesson-list li');
    this.next = this.panel.locator('.step-bar > button').last();
  }

  async open(title) {
    if (!(await this.panel.isVisible()))
      await this.page.getByRole('button', { name: /^(Lessons|课程)$/ }).click();
    if (title) await this.entries.getByRole('button', { name: title }).click();
  }

  async at(title) {
    await expect(this.panel.locator(`article[aria-busy=false][aria-label="${title}"] h3`)).toHaveText(title);
  }

  async jump(title) {
    await this.panel.getByRole('navigation').getByRole('button', { name: title }).click();
    await this.at(title);
  }

  /** Text is typed; a number picks that choice, from 0. Gives the mark. */
  async answer(given) {
    if (typeof given === 'number') await this.question.locator('.choices button').nth(given).click();
    else {
      await this.question.getByRole('textbox').fill(given);
      await this.page.keyboard.press('Enter');
    }
    await this.panel.locator('.verdict, .problem').first().waitFor();
    expect(await this.panel.getByRole('alert').allTextContents()).toEqual([]);
    return this.question.getAttribute('data-mark');
  }

  upload(name, text) {
    return this.panel
      .getByLabel('lesson file', { exact: true })
      .setInputFiles({ name, mimeType: 'text/yaml', buffer: Buffer.from(text) });
  }
}
