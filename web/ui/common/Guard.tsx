import { Component, type ReactNode } from 'react';
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';

/** Keeps a fault in one panel from taking the page, and the user's text, with it. */
export class Guard extends Component<{ children: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { cause: messageOf(error) };
  }

  override render() {
    if (this.state.cause === undefined) return this.props.children;
    return (
      <p role="alert" className="problem">
        {t`This panel could not be drawn: ${this.state.cause}.`}{' '}
        <button className="link" onClick={() => this.setState({ cause: undefined })}>
          {t`Try again`}
        </button>
      </p>
    );
  }
}
