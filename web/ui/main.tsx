import './app/mantine.css';
import './app/app.css';
import './app/frame.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { start } from './app/start';
import { startLanguage } from './language/language';

void startLanguage().then(() => {
  createRoot(document.getElementById('root')!).render(<App />);
  return start();
});
